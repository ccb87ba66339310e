"""What the bot reads by itself, what that costs, and what a stop or an expired token does to a reading."""

import asyncio
import time
from datetime import timedelta

import discord
import pytest
from sqlalchemy import text as sql

from bot.cogs.story.gathering.keeping_up import KeepingUp
from bot.engine.story.gathering.activity import LONGEST_WAIT
from bot.store.queries.retention import GAMES_KEPT_FOR
from tests.cogs.story.writing import told
from tests.story.test_clear_outs import write
from tests.story.venue import agree, book, files_of, said, words_in


def test_a_post_is_read_within_ten_minutes_even_while_others_are_being_deleted():
    assert KeepingUp.seconds + LONGEST_WAIT < 600


async def test_keeping_up_asks_once_for_what_is_new_and_never_for_a_quiet_table(adventure):
    posts, texts = write(adventure, 250)
    await adventure.keep_up()
    adventure.standin.requests.clear()
    await adventure.keep_up()
    assert adventure.history_requests() == []
    adventure.ben.say("One more.")
    await adventure.keep_up()
    assert len(adventure.history_requests()) == 1
    posts[0].edit("The first bell.")
    await adventure.keep_up()
    assert len(adventure.history_requests()) == 3
    assert await adventure.stored() == ["The first bell.", *texts[1:], "One more."]


@pytest.mark.parametrize("agreed", [False, True])
async def test_an_edit_far_back_is_followed_after_an_import_into_the_same_channel(adventure, agreed):
    posts, texts = write(adventure, 150)
    await adventure.import_here()
    if agreed:
        await agree(adventure.ada)
    posts[0].edit("The first bell.")
    await adventure.keep_up()
    assert await adventure.stored() == ["The first bell.", *texts[1:]]


async def test_a_post_that_is_edited_out_and_in_again_after_the_ending_returns(adventure):
    posts, texts = write(adventure, 150)
    await adventure.end()
    await book(adventure.ben)
    for text, story in (
        ("((rewriting this))", texts[1:]),
        ("The first bell.", ["The first bell.", *texts[1:]]),
    ):
        posts[0].edit(text)
        await adventure.keep_up()
        assert await adventure.stored() == story


async def test_a_second_book_reads_only_what_is_new(adventure):
    _, texts = write(adventure, 700)
    await book(adventure.ben)
    adventure.standin.requests.clear()
    texts.append(adventure.ben.say("One more.").content)
    assert told(await book(adventure.ben), texts) == texts
    assert len(adventure.history_requests()) == 1


async def test_what_was_posted_while_the_bot_was_stopped_is_read_when_it_starts(adventure):
    await adventure.standin.detach()
    _, texts = write(adventure, 150)
    await adventure.start()
    await adventure.keep_up()
    assert await adventure.stored() == texts


async def test_a_thread_that_was_archived_while_the_bot_was_stopped_is_read_too(venue):
    venue.move_to(venue.channel.thread())
    await venue.begin_adventure()
    await venue.keep_up()
    await venue.standin.detach()
    _, texts = write(venue, 20)
    venue.channel.archived = True
    await venue.start()
    await venue.keep_up()
    assert await venue.stored() == texts


@pytest.mark.parametrize("failure", [404, 503, 50001])
async def test_one_failed_request_does_not_end_the_gathering(adventure, failure):
    first = adventure.ada.say("First.")
    adventure.standin.fail(f"GET /channels/{adventure.channel.id}/messages", failure)
    await adventure.keep_up()
    _, texts = write(adventure, 150)
    await adventure.keep_up()
    assert await adventure.stored() == [first.content, *texts]


async def test_the_endings_reading_carries_on_after_a_restart(adventure):
    _, texts = write(adventure, 250)
    held = adventure.hold_history()
    await adventure.end()
    await held.met.wait()
    await adventure.standin.detach()
    held.lift()
    await adventure.start()
    await adventure.keep_up()
    assert await adventure.stored() == texts


async def test_a_reading_holds_up_neither_a_move_nor_any_job(adventure, venue):
    write(adventure, 3)
    held = adventure.hold_history()
    waiting = adventure.ben.slash("table keepsake")
    await held.met.wait()
    other = adventure.standin.player("Fay", adventure.standin.guild().channel())
    for exchange, done in (
        (lambda: adventure.ben.slash("act", type="force"), lambda seen: "Wren" in seen.public),
        (lambda: other.slash("adventure start"), lambda seen: "Create" in seen.public),
        (lambda: other.slash("table keepsake"), words_in),
        (lambda: adventure.dev.slash("table keepsake"), words_in),
    ):
        seen = exchange()
        await adventure.standin.until(lambda seen=seen, done=done: done(seen))
    held.lift()
    assert "Bell 2." in words_in(await waiting)


@pytest.mark.parametrize("takes_dms", [True, False])
async def test_a_reading_that_outlasts_the_token_still_ends_in_a_book(adventure, monkeypatch, takes_dms):
    monkeypatch.setattr("bot.ui.outgoing.responder.DEFER_AFTER", 0.05)
    _, texts = write(adventure, 3)
    dm, held = adventure.in_dm(adventure.ben).channel, adventure.hold_history()
    if not takes_dms:
        adventure.standin.fail(f"POST /channels/{dm.id}/messages", 50007)
    waiting = adventure.ben.slash("table keepsake")
    await asyncio.gather(held.met.wait(), waiting.answered())
    waiting.expired, later = True, discord.utils.utcnow() + timedelta(minutes=16)
    with monkeypatch.context() as patch:
        patch.setattr(discord.utils, "utcnow", lambda: later)
        held.lift()
        await waiting
    assert not files_of(adventure.channel.history())
    if takes_dms:
        [page] = [data for name, data in files_of(dm.history()).items() if name.endswith(".html")]
        assert told(page.decode(), texts) == texts
    else:
        assert adventure.channel.history()[-1].pinged == {adventure.ben.id}
        assert "not one of your games" in await adventure.dev.press("Keepsake")
        assert told(words_in(await adventure.ben.press("Keepsake")), texts) == texts


async def damage(venue, *messages):
    async with venue.engine.database.transaction() as connection:
        for message in messages:
            await connection.execute(sql(f"UPDATE passages SET body = x'00ff' WHERE id = {message.id}"))


@pytest.mark.parametrize("command", ["keepsake", "export", "recap"])
async def test_a_damaged_passage_is_read_again_or_named_as_missing(adventure, command):
    posts, texts = write(adventure, 4)
    await book(adventure.ben)
    adventure.channel.purge(posts[:2])
    await damage(adventure, posts[1], posts[2])
    seen = await adventure.ada.slash(f"table {command}")
    assert told(words_in(seen) or seen.text, texts) == ["Bell 0.", "Bell 2.", "Bell 3."]
    assert "not in the channel: 1." in seen
    assert "One is by **Ben**" in seen


async def test_without_the_bot_any_use_keeps_a_game_and_players_see_when_it_would_go(venue, monkeypatch):
    venue.move_to(venue.standin.guild(has_bot=False).channel())
    await venue.ada.slash("adventure start")
    began, day = time.time(), 86_400
    keeper = venue.bot.get_cog("Retention")

    async def on_day(number):
        monkeypatch.setattr(time, "time", lambda: began + number * day)
        moment = discord.utils.utcnow().fromtimestamp(time.time(), discord.utils.utcnow().tzinfo)
        monkeypatch.setattr(discord.utils, "utcnow", lambda: moment)
        await venue.keep_up()
        await keeper.tick()

    for number in (0, 20, 40):
        await on_day(number)
        await said(venue.ada, f"Day {number}.")
    assert await venue.stored() == ["Day 0.", "Day 20.", "Day 40."]
    expiry = f"deleted on <t:{int(began + 40 * day) + GAMES_KEPT_FOR}:D>"
    assert expiry in await venue.ada.slash("table story")
    assert expiry in await venue.ada.slash("table list")
    await on_day(71)
    assert await venue.table() is None


async def test_a_yes_that_comes_as_a_reading_from_the_start_saves_its_first_page_is_not_lost(
    adventure, monkeypatch
):
    adventure.cleo.say("Osk hums.")
    table, consent = await adventure.table(), adventure.bot.services.stories.consent
    save = adventure.engine.archive.save

    async def with_a_yes(*args):
        monkeypatch.setattr(adventure.engine.archive, "save", save)
        await consent.answer(table, adventure.cleo.id, keep=True)
        return await save(*args)

    monkeypatch.setattr(adventure.engine.archive, "save", with_a_yes)
    await adventure.ben.slash("table story", keep=True)
    await adventure.keep_up()
    assert await adventure.stored() == ["Osk hums."]
