"""The moderators' list of a server's games, and ending a dead one from it."""

import discord
import pytest

from bot.store.schema import DAY
from testkit.wander import BREAKING_THE_ICE, TWO_DICE
from tests.support import places


@pytest.fixture
def wait(club, monkeypatch):
    """Sets the bot's clock on by some days, without running all its timers on the way."""

    def wait(days):
        monkeypatch.setattr("bot.ui.incoming.call.now", lambda: int(club.env.now().timestamp()) + days * DAY)

    return wait


@pytest.fixture
async def tavern(club, begin):
    channel = club.guild.create_text_channel("tavern")
    await begin(TWO_DICE, channel)
    return channel


async def listed_for(player):
    await player.slash("table list")
    return await player.press("This server's games")


async def test_a_live_game_shows_its_players_and_cannot_be_ended_from_afar(club, tavern, moderator, wait):
    wait(13)
    seen = await listed_for(moderator)
    assert f"<#{tavern.id}> · Running · idle for 13 days\nPlayed by Ada, Ben and Cleo" in seen
    assert "End the game" not in seen


@pytest.mark.parametrize("rules", [BREAKING_THE_ICE, TWO_DICE])
async def test_a_manager_ends_a_dead_game_and_its_panel_closes_with_a_word(club, begin, wait, rules):
    home = club.guild.create_text_channel("home")
    await begin(rules, home, moves=5)
    manager, old_panel, pinged = await places.manager(club), await club.panel_message(home), club.pinged()
    wait(14)
    await manager.slash("server")
    await manager.press("This server's games")
    assert "Nobody has played for 14 days" in await manager.press("1. End the game")
    assert not (await club.table(home)).ended
    await manager.press("End the game")
    assert (await club.table(home)).ended
    assert "Mo" in club.transcript(home)
    assert "Nobody has played for 14 days. The game has ended." in club.transcript(home)
    assert old_panel.id not in [message.id for message in club.public(home)]
    assert (club.public(), club.pinged()) == ([], pinged)


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_players_post_keeps_a_game_alive_even_after_the_question(club, begin, moderator, in_thread):
    home = place = club.guild.create_text_channel("home")
    game = (await begin(BREAKING_THE_ICE, home)).game
    if in_thread:
        place = await places.public_thread(club.ada.at(home))
        await club.engine.archive.threads.join(game.id, place.id, 1)
    await club.bot.services.stories.gatherer.flush([home.id])
    async with club.engine.database.transaction() as connection:
        await connection.exec_driver_sql(f"UPDATE tables SET updated_at = updated_at - {20 * DAY}")
        await connection.exec_driver_sql("DELETE FROM sightings")
    club.engine.forget_cached(game.id)
    await club.cleo.at(home).say("Is this still going?")
    assert "idle for 20 days" in await listed_for(moderator)
    await moderator.press("1. End the game")
    await club.ben.at(place).say("She knocks again.")
    assert "played lately" in await moderator.press("End the game")
    assert "active in the last day" in await listed_for(moderator)
    assert not (await club.table(home)).ended


async def test_a_moderator_of_one_channel_ends_nothing_elsewhere_and_sees_no_hidden_players(
    club, begin, wait
):
    may = discord.PermissionOverwrite
    lobby = club.guild.create_text_channel("lobby", overwrites={club.cleo.member: may(manage_channels=True)})
    hidden = club.guild.create_text_channel("hidden", overwrites={club.cleo.member: may(view_channel=False)})
    await begin(BREAKING_THE_ICE)
    await begin(BREAKING_THE_ICE, hidden)
    await begin(BREAKING_THE_ICE, await places.private_thread(club.ada, club.ben))
    wait(20)
    seen = await listed_for(club.cleo.at(lobby))
    assert (seen.text.count("Ada and Ben"), seen.text.count("idle for")) == (1, 1)
    assert seen.text.count("hidden from you") == 2
    assert "End the game" not in seen
    for table in (await club.table(), await club.table(hidden)):
        forged = f"1|table.end_without_panel||0||{table.id},true"
        assert "End it in that channel" in await club.cleo.at(lobby).press_id(forged)


async def test_the_moderator_hears_if_the_players_could_not_be_told(club, begin, moderator, wait):
    thread = await places.public_thread(club.ada)
    await begin(BREAKING_THE_ICE, thread)
    await places.archive(club, thread, locked=True)
    wait(14)
    await listed_for(moderator)
    await moderator.press("1. End the game")
    assert "have not been told" in (await moderator.press("End the game")).private
    assert (await club.table(thread)).ended


async def test_a_hidden_game_comes_last_however_idle_it_is(club, begin, moderator):
    shut_out = {moderator.member: discord.PermissionOverwrite(view_channel=False)}
    hidden, seen = (
        club.guild.create_text_channel("den", overwrites=shut_out),
        club.guild.create_text_channel("inn"),
    )
    game = (await begin(BREAKING_THE_ICE, hidden)).game
    await begin(BREAKING_THE_ICE, seen)
    await club.bot.services.stories.gatherer.flush_activity()
    async with club.engine.database.transaction() as connection:
        await connection.exec_driver_sql(
            f"UPDATE tables SET updated_at = updated_at - {40 * DAY} WHERE id = {game.id}"
        )
        await connection.exec_driver_sql("DELETE FROM sightings")
    text = (await listed_for(moderator)).private
    assert text.index(f"<#{seen.id}>") < text.index(f"<#{hidden.id}>")
