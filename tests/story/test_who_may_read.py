"""Nobody gets what was written after they were shut out, nor what is hidden or age-restricted."""

import json

import pytest

from bot.cogs.table.access import CUT_SHORT
from bot.cogs.table.copying import ADULT_ONLY
from testkit.standin.world import PRIVATE_THREAD
from tests.story.venue import book, export_file, files_of, said, words_in
from tests.support.adventure import create, create_npcs, portrait


async def from_afar(venue, person):
    seen = [await venue.from_list(person, what) for what in ("Keepsake", "Export")]
    await venue.from_list(person, "Yes or no")
    own = await venue.in_dm(person).press("My passages")
    assert all(CUT_SHORT in each for each in seen)
    return [words_in(each) + own.text for each in seen]


@pytest.mark.parametrize("restart", [False, True])
async def test_someone_banned_after_the_last_move_gets_nothing_later(adventure, restart):
    ada, ben = adventure.ada, adventure.ben
    early, changed = ada.say("Before the ban."), ada.say("A first draft.")
    await ben.slash("act", type="force")
    adventure.guild.ban(ben)
    ada.say("A later post.")
    changed.edit("A later edit.")
    adventure.channel.proxy("Wren", "A later proxy.")
    await said(ada, "A later say.")
    if restart:
        await adventure.restart()
    for got in await from_afar(adventure, ben):
        assert early.content in got
        assert "A later" not in got
    assert (await book(ada)).count("A later") == 4


async def test_an_import_gives_someone_who_was_banned_nothing_later(adventure):
    ada, ben = adventure.ada, adventure.ben
    changed, _ = ada.say("A first draft."), ben.say("Wren waits.")
    await ben.slash("act", type="force")
    adventure.guild.ban(ben)
    ada.say("A later post.")
    changed.edit("A later edit.")
    await (await ada.slash("adventure scene")).fill(title="A later scene", opening="A later opening.")
    await adventure.carry_over(ada)
    for got in await from_afar(adventure, ben):
        assert "A later" not in got
    assert "2. Keepsake" not in await adventure.in_dm(ben).slash("table list")
    await adventure.in_dm(ben).press("2. Yes or no")
    own = await adventure.in_dm(ben).press("My passages")
    assert ("Wren waits." in own, "A later" in own) == (True, False)


async def test_someone_put_out_of_a_thread_that_is_then_deleted_gets_nothing_later(venue):
    thread = venue.channel.thread(kind=PRIVATE_THREAD)
    thread.people += [venue.ada.id, venue.ben.id, venue.cleo.id]
    venue.move_to(thread)
    await venue.begin_adventure()
    venue.ada.say("Before it.")
    await venue.ben.slash("act", type="force")
    thread.people.remove(venue.ben.id)
    venue.ada.say("A later post.")
    await venue.keep_up()
    thread.delete()
    for got in await from_afar(venue, venue.ben):
        assert ("Before it." in got, "A later" in got) == (True, False)
    assert "A later post." in words_in(await venue.from_list(venue.cleo, "Keepsake"))


async def test_someone_banned_while_their_book_waits_gets_nothing_later(adventure):
    held = adventure.hold_history()
    waiting = adventure.ben.slash("table keepsake")
    await held.met.wait()
    adventure.guild.ban(adventure.ben)
    adventure.ada.say("A later post.")
    held.lift()
    assert "Marrowmere" in words_in(await waiting)
    assert ("A later" in words_in(waiting), await adventure.stored()) == (False, ["A later post."])


async def test_a_portrait_that_is_set_offstage_is_hidden_until_its_npc_returns(adventure):
    ada, ben = adventure.ada, adventure.ben

    async def portraits_seen():
        files = files_of((await ben.slash("table keepsake")).messages)
        [page] = [data for name, data in files.items() if name.endswith(".html")]
        return b"data:image/jpeg" in page, bool(json.loads((await export_file(ben))[1])["portraits"])

    await create_npcs(ada, "The Stranger", 1, 6, 6)
    await said(ada, "Good evening.", character="The Stranger")
    await ada.slash("character sheet", character="The Stranger")
    await ada.press("offstage")
    await ada.slash("character portrait", image=portrait(), character="The Stranger")
    assert await portraits_seen() == (False, False)
    await ada.slash("character sheet", character="The Stranger")
    await ada.press("Bring on")
    assert await portraits_seen() == (True, True)


@pytest.mark.parametrize("lowered", [False, True])
async def test_words_from_an_adult_game_stay_in_age_restricted_places(venue, lowered):
    ada, plain, adult = venue.ada, venue.channel, venue.guild.channel(nsfw=True)
    venue.move_to(adult)
    await ada.slash("adventure start")
    await rate(ada, "NC-17")
    await create(ada, "Vesper", 6, 6)
    await said(ada, "For adults.")
    if lowered:
        await rate(ada, "PG")
    file, second = await export_file(ada), venue.guild.channel(nsfw=True)
    assert "age-restricted" in (await ada.at(plain).slash("table import", file=file)).private
    await ada.at(second).slash("adventure start")
    [choice] = (await ada.at(second).autocomplete("character create", "copy", copy="Ves")).choices
    await ada.at(plain).slash("adventure start")
    assert (await ada.at(plain).autocomplete("character create", "copy", copy="Ves")).choices == []
    assert ADULT_ONLY in await ada.at(plain).slash("character create", copy=choice["value"])
    assert "Vesper" not in plain.transcript()


async def rate(lead, rating):
    await lead.slash("table safety")
    await lead.press(rating)
