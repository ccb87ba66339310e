"""How the Narrator learns of a player's secret roll."""

import pytest

from bot.engine.moves import Undo
from bot.engine.table import Actor
from bot.games.two_dice.action import ActionType
from bot.games.two_dice.limits import MOST_RECENT
from bot.games.two_dice.moves import Act
from tests.story.venue import Venue
from tests.support.adventure import write_note


def dms(party):
    return [r.json["content"] for r in party.env.http_requests if "secret roll in <#" in repr(r.json)]


async def roll(player):
    return await player.slash("act", type="force", intent="Slip away", hidden=True)


async def say_yes(narrator):
    await narrator.slash("table remind")
    await narrator.press("DM me")


async def test_without_a_yes_there_is_no_dm_and_the_narrator_is_told_once_at_their_next_move(party):
    assert "has not been told yet" in (await roll(party.ben)).private
    assert "rolled in secret" not in await party.cleo.slash("act", type="force")
    told = await party.ada.slash("adventure scene", title="The ford")
    assert ("**Mira** rolled in secret" in told.private, "secret" in party.transcript()) == (True, False)
    assert "Slip away" in (await party.ada.press("Recent rolls")).private
    assert "rolled in secret" not in await write_note(party.ada, "Watch Mira")
    assert dms(party) == []


@pytest.mark.parametrize("undone", [False, True])
async def test_a_roll_that_later_ones_have_pushed_out_is_still_told_unless_it_was_undone(party, undone):
    await roll(party.ben)
    table = await party.table()
    ada, cleo = (Actor(p.id, p.name, table.channel_id, table.updated_at) for p in (party.ada, party.cleo))
    if undone:
        await party.engine.play(table.id, ada, Undo())
    for _ in range(MOST_RECENT):
        await party.engine.play(table.id, cleo, Act((2,), ActionType.FORCE))
    told = (await party.ada.slash("adventure scene", title="The ford")).private
    assert ("**Mira** rolled in secret" in told, "/table log" in told) == (not undone, not undone)
    assert "rolled in secret" not in await write_note(party.ada, "Watch Mira")


async def test_a_narrator_who_has_just_ruled_on_it_is_not_told_of_it(party):
    await roll(party.ben)
    await party.ada.tool("Recent rolls")
    ruled = await (await party.ada.press("Mira · Force")).fill(ruling="hard")
    assert ("The Narrator rules" in ruled, "rolled in secret" in ruled) == (True, False)


async def test_dms_come_between_a_yes_and_a_no_and_hold_nothing_of_the_roll(party):
    await say_yes(party.ada)
    rolled = (await roll(party.ben)).private
    assert ("I sent the Narrator a DM" in rolled, "Slip away" in rolled) == (True, True)
    await party.ada.press("Stop the DMs")
    assert "has not been told yet" in (await roll(party.ben)).private
    [dm] = dms(party)
    assert "Slip away" not in dm


async def test_only_the_narrator_is_asked_and_their_yes_does_not_pass_with_the_seat(party):
    assert "DM" not in await party.ben.slash("table remind")
    await say_yes(party.ada)
    await party.ada.slash("adventure narrator", member=(dan := party.player("Dan")))
    await dan.press("Agree")
    assert ("has not been told yet" in await roll(party.ben), dms(party)) == (True, [])


async def test_the_dm_itself_stops_them_and_is_no_sign_of_having_seen_the_channel(standin, settings):
    venue = await Venue(standin, settings).start()
    await venue.begin_adventure()
    await say_yes(venue.ada)
    afar = venue.in_dm(venue.ada)
    await roll(venue.ben)
    assert "no more DMs" in await afar.press("Stop the DMs")
    table = await venue.engine.at(venue.channel.id)
    assert [entry.author for entry in await venue.engine.log(table, table.version)] == [None]
    assert "has not been told yet" in await roll(venue.ben)


async def test_the_roller_is_not_told_of_a_dm_that_discord_refused(party):
    await say_yes(party.ada)
    party.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    assert "has not been told yet" in (await roll(party.ben)).private
