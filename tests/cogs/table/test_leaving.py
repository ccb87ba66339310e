"""People leave, and channels change or go. No table is stranded, and nobody reads what they should not."""

import json

import pytest

from bot.engine.moves import Leave, Pause
from testkit.databases import execute
from testkit.wander import BREAKING_THE_ICE, TWO_DICE
from tests.support.places import download


@pytest.fixture
def elsewhere(club):
    return club.guild.create_text_channel("elsewhere")


async def from_list(player, what):
    await player.slash("table list")
    return await player.press(f"1. {what}")


async def delete(club, channel):
    await club.bot.get_channel(channel.id).delete()
    await club.env.settle()


async def test_the_narrator_frees_a_seat_openly_and_a_rating_no_longer_waits_on_it(club, adventure):
    assert "Only the Narrator" in (await club.cleo.slash("table seat", remove=club.ben)).private
    await club.ada.slash("table seat", remove=club.ben)
    await club.ada.press("Free the seat")
    assert "**Ada** freed Ben's seat" in club.transcript()
    await club.ada.slash("table safety")
    await club.ada.press("Rated PG")
    await club.cleo.press("Agree")
    assert (await club.table()).body.rating == "PG"


async def test_only_a_moderator_frees_a_partners_seat_and_never_the_last(club, romance, moderator):
    assert "Manage Channels" in (await club.ada.slash("table seat", remove=club.ben)).private
    await moderator.slash("table seat")
    await moderator.press("Ben")
    await moderator.press("Free the seat")
    assert (await club.table()).users == {club.ada.id}
    assert "last at this table" in (await moderator.slash("table seat", remove=club.ada)).private


@pytest.mark.parametrize("removed", [False, True])
async def test_a_pause_outlasts_its_player_and_whoever_is_left_lifts_it(club, adventure, removed):
    await adventure.game.play(club.ben.id, Pause())
    if removed:
        await club.ada.slash("table seat", remove=club.ben)
        await club.ada.press("Free the seat")
    else:
        await adventure.game.play(club.ben.id, Leave())
    assert "Only whoever paused" in (await club.ben.slash("table pause")).private
    await club.cleo.slash("table pause")
    assert not (await club.table()).paused


async def test_an_old_narrator_keeps_her_game_and_the_secrets_that_were_hers(club, adventure, elsewhere):
    dan = club.player("Dan")
    await club.ada.slash("act", type="force", character="#1", intent="the old secret", hidden=True)
    await club.ada.slash("adventure narrator", member=dan)
    await dan.press("Agree")
    await dan.slash("act", type="force", character="#1", intent="the new secret", hidden=True)
    assert b"the new secret" in (await download(await dan.slash("table export")))[1]
    assert "You have left" in await club.ada.at(elsewhere).slash("table list")
    for ada in (club.ada, club.ada.at(elsewhere)):
        _, file = await download(await from_list(ada, "Export"))
        assert (b"the old secret" in file, b"the new secret" in file) == (True, False)
        assert not json.loads(file)["whole"]
        assert await download(await ada.press("1. Keepsake"))


async def test_a_game_whose_channel_is_deleted_says_so_and_is_exported_and_ended_from_the_list(club, begin):
    doomed = club.guild.create_text_channel("doomed")
    await begin(BREAKING_THE_ICE, doomed)
    await club.ada.at(doomed).slash("table remind", after=900)
    await delete(club, doomed)
    await club.env.advance_time(1000)
    assert not [request for request in club.env.http_requests if "waiting for you" in str(request.json)]
    seen = await club.ada.slash("table list")
    assert "has been deleted" in seen
    assert "Waiting for you" not in seen
    assert json.loads((await download(await club.ada.press("1. Export")))[1])["whole"]
    assert "not one of your games" in await club.cleo.press_id(club.ada.find("1. End the game")[2])
    await club.ada.press("1. End the game")
    await club.ada.press("End the game")
    assert (await club.table(doomed)).ended


async def test_a_moderator_lists_the_servers_games_without_their_contents(club, begin, moderator, elsewhere):
    await begin(TWO_DICE, elsewhere)
    await begin(BREAKING_THE_ICE)
    await delete(club, elsewhere)
    await moderator.slash("table list")
    assert "Manage Channels" in await club.cleo.press_id(moderator.find("This server's games")[1])
    seen = await moderator.press("This server's games")
    assert f"<#{club.channel.id}> · Running" in seen
    assert "Ada and Ben" in seen
    await moderator.press("End the game")
    await moderator.press("End the game")
    assert ((await club.table(elsewhere)).ended, (await club.table()).ended) == (True, False)


async def test_a_damaged_game_hides_no_other_and_can_be_ended(club, begin, elsewhere, database_url):
    await begin(TWO_DICE, elsewhere)
    await begin(BREAKING_THE_ICE)
    await execute(database_url, f"UPDATE tables SET state = x'7b', version = 99 WHERE id = {club.channel.id}")
    seen = await club.ben.slash("table list")
    assert "cannot read this game" in seen
    assert "Two Dice with" in seen
    await club.ben.slash("table end")
    await club.ben.press("End the game")
    assert await club.table() is None
