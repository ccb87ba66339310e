"""Title and cover: who may set what, from where, and what reaches the book."""

import io

import pytest
from PIL import Image

from bot.engine.story.service.details import Detail
from bot.games.protocol import Refusal
from tests.story.venue import book, erase, files_of, words_in
from tests.support.adventure import portrait

FORM = "Title, dedication, picture"


async def titling(person):
    await person.slash("table keepsake")
    return await person.press("Title and cover")


async def retitle(person, **answers):
    await titling(person)
    return await (await person.press(FORM)).fill(**answers)


async def open_scene(narrator, title):
    await narrator.slash("adventure scene", title=title)


async def test_a_lead_titles_an_ended_game_in_one_form_and_blanks_restore_it(romance):
    ada = romance.ada
    await romance.end()
    words = {"title": "Salt and Flour", "subtitle": "A slow winter", "dedication": "For Sam, who *stayed*"}
    shown = await retitle(ada, **words, language="fr", picture=portrait())
    assert "Saved" in shown
    assert "Français" in shown
    assert Image.open(io.BytesIO(files_of(shown.messages)["cover.jpg"])).size == (1000, 1500)
    again = await ada.press("Make the book again")
    page = files_of(again.messages)["salt-and-flour.html"].decode()
    assert all(each in page for each in ("A slow winter", "<em>stayed</em>", 'lang="fr"', 'class="plate"'))
    await retitle(ada, **dict.fromkeys(words, ""), language=[])
    await ada.press("Remove the picture")
    assert "Mara & Jon" in await book(ada)
    assert not await romance.in_files(*words.values())
    assert await romance.engine.archive.details.at((await romance.table()).id) == []
    assert await romance.engine.archive.pictures.ids((await romance.table()).id) == []


async def test_a_bad_picture_loses_none_of_the_words(romance):
    shown = await retitle(romance.ada, title="Salt and Flour", picture=("notes.txt", b"no picture"))
    assert "Your words are saved, but the picture is not. That file is not a JPEG" in shown
    assert "Salt and Flour" in await book(romance.ben)


async def test_two_leads_at_once_keep_each_others_work(romance):
    ada, ben = romance.ada, romance.ben
    await titling(ben)
    forms = [await ben.press(FORM) for _ in range(3)]
    await retitle(ada, title="Hers", picture=portrait())
    clash = await forms[0].fill(title="His")
    assert "It now reads:\nHers" in clash
    assert "His" in clash
    assert "Someone has set another picture" in await forms[1].fill(picture=portrait())
    await forms[2].fill(subtitle="His subtitle")
    assert "Hers" in await book(ada)
    assert "His subtitle" in await book(ada)


async def test_a_player_sets_only_their_own_pen_name_even_after_leaving(adventure):
    ben = adventure.ben
    await titling(adventure.ada)
    leads = await adventure.ada.press(FORM)
    shown = await titling(ben)
    assert "Only Ada can change" in shown
    assert FORM not in shown
    leads.player = ben
    assert "Only Ada can change" in await leads.fill(title="Mine now")
    await ben.slash("table seat")
    await ben.press("Leave")
    await ben.press("Give up my seat")
    assert ben.id not in (await adventure.table()).users
    await titling(ben)
    await (await ben.press("My pen name")).fill(name="B. Quill")
    page = await book(adventure.ada)
    assert ("B. Quill" in page, "Mine now" in page) == (True, False)


async def test_a_scenes_name_does_not_pass_to_the_next_after_an_undo(adventure):
    ada = adventure.ada
    await open_scene(ada, "The weir")
    await titling(ada)
    form, late = await ada.press("Chapter names"), await ada.press("Chapter names")
    _, scene = form.form_controls()
    await form.fill(**{scene: "Over the chain"})
    assert "Over the chain" in await book(ada)
    await ada.slash("table undo")
    await open_scene(ada, "The nave")
    assert "has no place for some of your text" in await late.fill(**{scene: "Too late"})
    page = await book(ada)
    assert ("The nave" in page, "Over the chain" in page) == (True, False)
    await titling(ada)
    form = await ada.press("Chapter names")
    await form.fill(**{list(form.form_controls())[1]: "Drowned bells"})
    assert "Drowned bells" in await book(ada)


async def test_a_long_campaigns_chapters_are_chosen_five_at_a_time(adventure):
    ada = adventure.ada
    for number in range(1, 7):
        await open_scene(ada, f"Day {number}")
    await titling(ada)
    await ada.press("Chapter names")
    form = await ada.press("Scene 5 to Scene 6")
    assert "Scene 6: Home" in await form.fill(**{list(form.form_controls())[1]: "Home"})
    assert "There are 2 more." in await ada.press("Back to Title and cover")


async def test_a_lead_who_is_shut_out_neither_reads_nor_changes_what_was_set_since(romance):
    ada, ben = romance.ada, romance.ben
    afar = romance.in_dm(ben)
    await romance.from_list(ben, "Keepsake")
    await afar.press("Title and cover")
    await (await afar.press(FORM)).fill(subtitle="From afar")
    opened = await afar.press(FORM)
    romance.guild.ban(ben)
    await retitle(ada, title="Without him", picture=portrait())
    refused = await opened.fill(title="Still here", dedication="To me")
    assert ("only your pen name" in refused, "Without him" in refused) == (True, False)
    await romance.from_list(ben, "Keepsake")
    shown = await afar.press("Title and cover")
    assert ("From afar" in shown, "Without him" in shown, FORM in shown) == (True, False, False)
    assert "B. Quill" in await (await afar.press("My pen name")).fill(name="B. Quill")


async def test_a_deleted_channel_takes_nothing_from_either_lead(romance):
    await retitle(romance.ada, title="Salt and Flour")
    romance.channel.delete()
    await romance.heard()
    afar = romance.in_dm(romance.ben)
    assert "Salt and Flour" in words_in(await romance.from_list(romance.ben, "Keepsake"))
    await afar.press("Title and cover")
    await (await afar.press(FORM)).fill(dedication="For Ada")
    assert "For Ada" in words_in(await afar.press("Make the book again"))


async def test_a_pen_name_on_its_way_is_not_stored_after_its_writers_erasure(adventure):
    table, details = await adventure.table(), adventure.bot.services.stories.details
    await erase(adventure.ben)
    with pytest.raises(Refusal):
        await details.change(table, [], [Detail("pen_name", adventure.ben.id, adventure.ben.id, "B. Quill")])
    assert await adventure.engine.archive.details.at(table.id) == []
