from bot.engine.formats import table_row
from tests.support.adventure import write_note


async def test_a_note_on_a_character_shows_on_their_sheet_to_the_narrator_alone(party):
    assert "She is the heir" in (await write_note(party.ada, "She is the heir", about="Mira")).private
    assert "She is the heir" in await party.ada.slash("character sheet", character="Mira")
    assert "heir" not in await party.ben.slash("character sheet")


async def test_a_note_is_edited_deleted_and_brought_back_with_no_trace_in_the_channel(party):
    before = party.transcript()
    await write_note(party.ada, "The well is dry")
    form = await party.ada.press("Edit")
    assert form.shown("text") == "The well is dry"
    await party.restart()
    assert "The well is poisoned" in await form.fill(text="The well is poisoned")
    assert "poisoned" not in await party.ada.press("Delete")
    await party.ada.slash("table undo")
    notes = await party.ada.slash("adventure notes")
    assert ("poisoned" in notes, "is dry" in notes, party.transcript()) == (True, False, before)


async def test_the_longest_note_is_shown_whole_and_is_not_saved_again_with_each_move(party):
    size = len(table_row(await party.table()).state)
    assert (await write_note(party.ada, "~" * 4000)).private.count("~") == 4000
    assert len(table_row(await party.table()).state) - size < 40
