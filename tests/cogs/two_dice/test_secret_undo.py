"""An undo neither reveals a secret move nor destroys one."""

from tests.cogs.two_dice.reading import downloaded
from tests.support.adventure import prepare, write_note


async def test_the_undo_of_a_hidden_roll_is_itself_secret_and_spoils_no_button(party):
    form, before = await party.ben.press("Force"), party.transcript()
    log = (await party.cleo.slash("table log")).text
    await party.ada.slash("act", type="force", character="Mira", hidden=True, intent="A trap")
    undone = await party.ada.slash("table undo")
    assert ("A trap" in undone.private, party.transcript()) == (True, before)
    assert (await party.table()).state.recent == ()
    assert (await party.cleo.slash("table log")).text == log
    assert "undone" not in await downloaded(party.cleo, "table export")
    assert "undone" in await downloaded(party.ada, "table export")
    assert "**Mira** · Force" in (await form.fill()).public


async def test_a_players_undo_passes_over_later_secrets_and_keeps_them(party):
    for looks in ("A red scarf", "A blue scarf"):
        await (await party.ben.slash("character edit")).fill(looks=looks)
        await write_note(party.ada, f"After {looks}")
    await prepare(party.ada, "Wight")
    await party.cleo.slash("act", type="force", hidden=True)
    for looks in ("A red scarf", ""):
        assert "took back the last move" in (await party.ben.slash("table undo")).public
        state = (await party.table()).state
        assert state.characters[0].looks == looks
        assert (len(state.notes), len(state.offstage), len(state.recent)) == (2, 1, 1)


async def test_the_narrator_agrees_to_the_public_move_that_was_proposed_and_not_to_a_later_secret(party):
    await party.ben.slash("act", type="force")
    await party.ben.slash("table undo")
    await prepare(party.ada, "Wight")
    await party.ada.press("Agree")
    state = (await party.table()).state
    assert (state.recent, len(state.offstage)) == ((), 1)


async def test_a_players_undo_after_their_own_secret_roll_takes_back_nothing_else(party):
    await (await party.ben.slash("character edit")).fill(looks="A red scarf")
    await party.ben.slash("act", type="force", hidden=True)
    await write_note(party.ada, "Ben is up to something")
    before = party.transcript()
    assert "only the Narrator can take it back" in (await party.ben.slash("table undo")).private
    assert party.transcript() == before
    for _ in range(2):
        await party.ada.slash("table undo")
    await party.ada.press("Take it back")
    assert "took back the last move" in (await party.ben.slash("table undo")).public
