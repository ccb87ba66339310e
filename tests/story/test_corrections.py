"""After the ending a sheet's words can be put right, and nothing else about the game changes."""

import io

from bot.engine.export.reading import read_export
from bot.engine.export.verify.checking_dice import audit
from testkit.wander import GAMES
from tests.story.venue import book, erase, export_file


async def faults_in_export(person):
    _, data = await export_file(person)
    return audit(read_export(io.BytesIO(data), GAMES)).faults


async def test_a_romances_words_are_corrected_and_its_numbers_are_not(romance):
    ada = romance.ada
    await romance.end()
    await ada.slash("date edit")
    told = await (await ada.press("Mara: name")).fill(name="Marah")
    assert "made a correction after the ending" in told.public
    assert "Attraction]" not in told.private
    await (await ada.press("Genre and Setting")).fill(setting="A harbour in sleet")
    traits = await ada.press("Marah: Traits")
    assert "none added or removed" in await traits.fill(work="Baker\nSpy\nPilot")
    assert "stay as they are" in await (await ada.press("Compatibilities")).fill(names="Newly thought of")
    page = await book(ada)
    assert ("Marah & Jon" in page, "A harbour in sleet" in page, "Spy" in page) == (True, True, False)
    assert await faults_in_export(ada) == []


async def test_a_correction_moves_neither_the_ending_nor_its_panel(adventure, monkeypatch):
    ada, ben = adventure.ada, adventure.ben
    await ben.slash("act", type="force")
    await adventure.end()
    ended = await adventure.table()
    ben.say("Same time next week, everyone?")
    monkeypatch.setattr("bot.ui.incoming.call.now", lambda: ended.updated_at + 200_000)
    form = await ben.slash("character edit")
    assert list(form.form_controls()) == ["name", "looks"]
    await form.fill(name="Wrenna")
    table = await adventure.table()
    assert (table.ended, table.updated_at, table.panel_id) == (True, ended.updated_at, ended.panel_id)
    assert "not your character" in await ben.slash("character edit", character="Osk")
    await ben.slash("table story", keep=True)
    page = await book(ada)
    assert ("Wrenna" in page, "Same time" in page) == (True, False)
    assert await faults_in_export(ada) == []
    await erase(ben)
    assert "Wrenna" not in await book(ada)


async def test_an_old_sheet_is_reached_from_title_and_cover_while_a_new_game_runs(romance):
    ada = romance.ada
    await romance.end()
    await ada.slash("adventure start")
    running = await romance.table()
    await ada.slash("table list")
    await ada.press("2. Keepsake")
    await ada.press("Title and cover")
    await ada.press("Correct the sheet")
    await (await ada.press("Jon: name")).fill(name="John")
    assert await romance.table() == running
    await ada.slash("table list")
    assert "mara-john.html" in (await ada.press("2. Keepsake")).messages[-1].files
