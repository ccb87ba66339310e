import discord
import pytest

from bot.games.breaking_the_ice.moves import SetTone
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.moves import Act, CreateNpcs
from testkit.wander import BREAKING_THE_ICE
from tests.support.places import thread_of


async def test_show_brings_the_one_panel_down(club, either):
    old = await club.panel_message()
    await club.ben.say("Meanwhile.")
    await club.cleo.slash("table show")
    assert (await club.panel_message()).id == club.public()[-1].id != old.id
    assert [bool(message.components) for message in club.public()] == [False, True]


@pytest.mark.parametrize("command", ["show", "undo", "log", "pause", "safety", "seat", "export", "end"])
async def test_without_a_game_a_command_says_how_to_start_one(club, command):
    assert "/date start" in (await club.ada.slash(f"table {command}")).private


async def test_an_undo_says_what_it_would_take_back_and_then_what_it_took(club, romance):
    await romance.game.agreed(club.ada.id, SetTone("Screwball"))
    await club.ada.slash("table undo")
    assert "Screwball" in (await club.panel()).partition("proposes to take back")[2]
    await club.ben.press("Agree")
    assert "Screwball" in club.transcript().partition("**Ada** took back the last move")[2]
    assert (await club.table()).state.sheet.genre == ""


async def test_the_narrator_must_agree_to_a_players_undoing_a_roll(club, adventure):
    await adventure.game.play(club.ben.id, Act((1,), ActionType.FORCE))
    await club.ben.slash("table undo")
    assert "not waiting for you" in (await club.cleo.press("Agree")).private
    await club.ada.press("Agree")
    assert (await club.table()).state.recent == ()


async def test_undoing_a_hidden_roll_gives_nothing_of_it_away(club, adventure):
    await adventure.game.play(club.ada.id, CreateNpcs("Spy", 6, 6))
    await adventure.game.play(club.ada.id, Act((3,), ActionType.FINESSE, "poisons the well", hidden=True))
    assert "poisons" in (await club.ada.slash("table log")).private
    await club.ben.slash("table undo")
    assert "take back this move:\n> Enter **Spy**" in await club.panel()
    assert "poisons" not in club.transcript()
    await club.ada.press("Agree")
    await club.ada.press("Take it back")
    assert "took back" in club.transcript()
    assert "poisons" not in club.transcript()


async def test_a_double_tap_on_undo_takes_back_one_move(club, adventure):
    _, _, undo = club.ada.find("Undo")
    await club.ada.press("Undo")
    await club.ada.press("Take it back")
    assert "has been undone since" in await club.ada.press_id(undo)
    assert len((await club.table()).state.characters) == 1


async def test_ending_asks_first_then_keeps_the_record_and_puts_the_seed_in_the_log(club, either):
    seed = (await club.table()).body.seed
    assert "can end this game" in (await club.cleo.slash("table end")).private
    await club.ada.slash("table end")
    await club.ada.press("Keep playing")
    await club.ada.slash("table end")
    assert seed not in await club.ben.slash("table log")
    await club.ada.press("End the game")
    log = await club.ben.press("Log")
    assert "**Ada** ended the game" in log
    assert log.text.count(seed) == 1
    assert seed not in club.transcript()


async def test_a_moderator_ends_an_abandoned_game(club, either, moderator):
    await moderator.slash("table end")
    await moderator.press("End the game")
    assert (await club.table()).ended


async def test_threads_forum_posts_and_voice_chat_each_hold_a_game(club, begin):
    places = [
        thread_of(club, club.channel),
        thread_of(club, club.channel, discord.ChannelType.private_thread),
        thread_of(club, club.guild.create_forum_channel("stories")),
        club.guild.create_voice_channel("lounge"),
    ]
    await club.env.settle()
    for place in places:
        await begin(BREAKING_THE_ICE, place, moves=3)
        assert "name will show" not in await club.ben.at(place).slash("table pause")
        assert "Someone paused the game" in club.transcript(place)
        assert "Paused" in await club.panel(place)
    assert await club.table() is None
