"""A character whose making is undone leaves the next one their id and their dice, and nothing else."""

import pytest

from bot.engine.moves import Undo
from bot.engine.table import Actor
from tests.support.adventure import create, picked, portrait, prepare, write_note


async def replace_zed(party):
    await party.ben.slash("table undo")
    await create(party.cleo, "Yan", 8, 8)


@pytest.fixture
async def zed(party):
    await create(party.ben, "Zed", 8, 8)
    return (await party.table()).state.characters[-1].id


async def test_a_note_on_them_is_kept_loose(party, zed):
    await write_note(party.ada, "A traitor", about="Zed")
    await replace_zed(party)
    assert "A traitor" not in await party.ada.slash("character sheet", character="Yan")
    assert "A traitor" in await party.ada.slash("adventure notes")


async def test_a_note_that_was_being_written_is_not_put_on_the_next(party, zed):
    await party.ada.slash("adventure notes")
    form = await party.ada.press("New note")
    await replace_zed(party)
    refused = await form.fill(text="A traitor", about=picked(form, "about", "Zed"))
    assert ("A traitor" in refused.private, (await party.table()).state.notes) == (True, ())
    again = await party.ada.press("Edit again")
    await again.fill(about=picked(again, "about", "Yan"))
    assert [note.about for note in (await party.table()).state.notes] == [zed]


async def test_their_buttons_do_not_reach_the_next_and_other_buttons_still_work(party, zed):
    sheet = await party.ada.slash("character sheet", character="Zed")
    buttons = [party.ada.find(label, sheet.messages[0])[1] for label in ("Edit", "Add a note")]
    buttons.append(party.ada.find("Sheet")[1])
    await party.ben.slash("character portrait", character="Zed", image=portrait())
    buttons.append(party.ben.find("Remove the portrait")[1])
    await replace_zed(party)
    for button in buttons:
        assert "whose creation has been undone" in (await party.ada.press_id(button)).private
    assert "**Yan**\n-# **Action d8**" in await party.ada.press("Sheet")
    miras = next(message for message in party.public() if message.content.startswith("Enter **Mira**."))
    assert "**Mira**\n-# **Action d10**" in await party.ada.press("Sheet", on=miras)


async def test_their_portrait_is_not_the_nexts_even_if_the_undo_was_never_shown(party, zed):
    await party.ben.slash("character portrait", character="Zed", image=portrait())
    table = await party.table()
    await party.engine.play(table.id, Actor(party.ben.id, "Ben", table.channel_id, table.updated_at), Undo())
    await create(party.cleo, "Yan", 8, 8)
    assert "has no portrait" in await party.cleo.slash("character portrait", character="Yan")


async def test_their_words_when_reworded_do_not_get_the_nexts_portrait(party, zed):
    [said] = (await party.ben.slash("say", text="Hark", character="Zed")).messages
    await replace_zed(party)
    await party.cleo.slash("character portrait", character="Yan", image=portrait())
    await party.ben.see(party.ben.member.context_menu(party.channel, "Edit the story", said))
    await (await party.ben.press("Reword")).fill(text="Listen")
    [reworded] = [message for message in party.public() if message.id == said.id]
    assert (reworded.embeds[0].description, reworded.embeds[0].thumbnail.url) == ("Listen", None)


async def test_an_npc_prepared_under_a_retired_ones_name_has_nothing_of_theirs(party):
    await prepare(party.ada, "Wight")
    await party.ada.slash("character portrait", character="Wight", image=portrait())
    await write_note(party.ada, "A traitor", about="Wight")
    sheet = await party.ada.slash("character sheet", character="Wight")
    assert ("A traitor" in sheet, bool(sheet.messages[0].embeds[0].thumbnail.url)) == (True, True)
    await party.ada.slash("character retire", character="Wight")
    await prepare(party.ada, "Wight")
    sheet = await party.ada.slash("character sheet", character="Wight")
    assert ("A traitor" in sheet, sheet.messages[0].embeds[0].thumbnail.url) == (False, None)
