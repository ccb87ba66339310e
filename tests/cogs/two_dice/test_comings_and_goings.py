"""Seats change hands, and people erase their data, in the middle of an adventure."""

from tests.cogs.two_dice.reading import books, downloaded
from tests.support.adventure import create


async def erase(player):
    await player.slash("privacy")
    await player.press("Delete my data")
    await player.press("Delete it all")


async def hand_over(narrator, successor):
    await narrator.slash("adventure narrator", member=successor)
    await successor.press("Agree")


async def test_erasure_takes_a_players_words_that_the_narrator_has_edited(party):
    await (await party.ben.slash("character edit")).fill(looks="A scar from Leeds")
    await (await party.ada.slash("character edit", character="Mira")).fill(looks="A scar from Leeds, a rope")
    assert "Leeds" in await downloaded(party.ada, "table export")
    await erase(party.ben)
    assert "Leeds" not in await downloaded(party.ada, "table export")


async def test_a_contest_that_an_erasure_decides_is_told(party):
    dan = party.player("Dan")
    await create(dan, "Wren", 8, 8)
    await party.ada.slash("contest start", characters="Mira, Oskar, Wren", stakes="The last horse")
    party.will_roll(4, 4, 1, 1)
    await party.ben.press("Force")
    await party.cleo.press("Force")
    assert "Wren" in await books(party.ada)
    await erase(dan)
    assert "**Mira** wins" in party.transcript()
    assert "**Mira** wins" in await party.ada.slash("table log")
    page = await books(party.ada)
    assert ("The last horse" in page, "Wren" in page) == (True, False)


async def test_a_former_narrator_needs_agreement_to_undo_what_they_did_as_one(party):
    await hand_over(party.ada, party.ben)
    await party.ben.slash("harm", character="Mira", number=3)
    await hand_over(party.ben, party.cleo)
    await party.ben.slash("table undo")
    assert (await party.table()).body.proposal.waiting == (party.cleo.id,)


async def test_a_players_reminder_follows_them_to_the_narrators_seat(party):
    await party.ben.slash("table remind", after=3600)
    await hand_over(party.ada, party.ben)
    assert (await party.table()).body.sitters[0].remind_after == 3600


async def test_a_round_that_waits_only_for_an_empty_seat_waits_for_the_narrator(party):
    await party.ada.slash("round start", characters="Mira, Oskar")
    await party.cleo.slash("table seat")
    await party.cleo.press("Leave the table")
    await party.cleo.press("Give up my seat")
    assert (await party.table()).awaited_users == {party.ben.id}
    await party.ben.slash("act", type="force")
    assert (await party.table()).awaited_users == {party.ada.id}
    assert "/table seat" in (await party.cleo.slash("act", type="force")).private
