"""In a DM between two people the bot is only a guest: it can reply, and nothing else."""

import random

import pytest

from bot.app import create_bot
from testkit.direct import Game
from testkit.wander import Wanderer


@pytest.fixture
async def pair(standin, settings):
    bot = await standin.attach(create_bot(settings))
    ada, ben = standin.player("Ada"), standin.player("Ben")
    standin.dm(ada, ben)
    await ada.slash("date start", partner=ben)
    await ben.press("Accept")
    yield bot.services.engine, ada, ben
    assert not standin.sent("/channels/"), "the bot tried an ordinary send or edit"


async def test_a_romance_is_played_undone_and_ended_on_replies_alone(pair):
    engine, ada, ben = pair
    await (await ada.press("Genre")).fill(genre="Screwball")
    await ben.press("Agree")
    table = await engine.at(ada.channel.id)
    assert table.state.sheet.genre == "Screwball"

    game = Game(engine, table.id, names={ada.id: "Ada", ben.id: "Ben"}, guild_id=None)
    game.channel_id, wanderer = ada.channel.id, Wanderer(game, random.Random(0))
    while (await game.table()).state.stage.kind != "turn":
        await wanderer.step()
    ben.say("She is ten minutes late.")
    await ada.slash("date next")
    await ada.press("Attraction")
    assert (await game.table()).state.stage.attraction
    await ada.slash("table undo")
    await ben.press("Agree")
    assert not (await game.table()).state.stage.attraction

    await ben.slash("table end")
    await ben.press("End the game")
    assert table.body.seed in await ada.press("Log")
    page, _ = (await ada.press("Keepsake")).messages[0].files.values()
    assert b"Screwball" in page


async def test_there_are_no_reminders_and_a_pause_warns_that_it_shows_a_name(pair):
    _, ada, ben = pair
    assert "no reminders here" in (await ada.slash("table remind")).private
    assert "your name will show" in (await ben.slash("table pause")).private
    assert "Paused" in (await ben.press("Pause anyway")).public
    assert "/channels/@me/" in (await ada.slash("table list")).private


async def test_the_commands_that_need_no_game_work_in_a_server_without_the_bot(standin, settings):
    await standin.attach(create_bot(settings))
    ada = standin.player("Ada", standin.guild(has_bot=False).channel())
    for command, words in (("roll", "d6"), ("odds", "%"), ("rules", "Two Dice"), ("help", "/date start")):
        assert words in await ada.slash(command)
