import json

import pytest

from bot.engine.moves import Leave
from bot.games.breaking_the_ice.moves import SetTone
from testkit.romance import seat_couple
from testkit.wander import BREAKING_THE_ICE
from tests.support.club import text_of
from tests.support.places import download, gagged


def names_nobody(club, since):
    """Whether the channel's messages from `since` on are the bot's own, not replies, and ping no one."""
    messages = club.public()[since:]
    return messages and not any(
        message.interaction_metadata or "<@" in message.content for message in messages
    )


async def test_a_pause_stops_play_and_only_its_author_resumes(club, either):
    await either.step()
    await club.ben.press("Pause")
    assert "Paused" in await club.panel()
    assert "paused" in (await club.ada.slash("table undo")).private
    assert "Only whoever paused" in (await club.ada.press("Resume")).private
    await club.ben.slash("table pause")
    assert "Paused" not in await club.panel()


async def test_a_moderator_resumes_but_an_onlooker_cannot_pause(club, romance, moderator):
    assert "no seat" in (await club.cleo.slash("table pause")).private
    await club.ben.slash("table pause")
    await moderator.press("Resume")
    assert not (await club.table()).paused


async def test_nothing_shows_logs_or_exports_who_paused_or_drew_a_line(club, either):
    since, version = len(club.public()), (await club.table()).version
    await club.ben.slash("table pause")
    await club.ben.slash("table safety")
    await (await club.ben.press("Add a Line")).fill(lines="Spiders\n*Drowning*", veils="Illness")
    export = json.loads((await download(await club.ada.slash("table export")))[1])
    assert (export["paused"], export["log"][-1]["author"], export["log"][-2]["author"]) == (True, None, None)
    await club.ben.press("Resume")
    assert names_nobody(club, since)
    assert "New Line: \\*Drowning\\*\n🛡️ New Veil: Illness" in club.transcript()
    since_pause = (await club.ada.slash("table log")).private.partition("⏸️")[2]
    assert "Spiders" in since_pause
    assert "Ben" not in since_pause
    table = await club.table()
    assert [row.user_id for row in await club.engine.store.entries(table.id, version + 1)] == [None] * 3
    assert table.body.paused_by is None
    await either.game.play(club.ben.id, Leave())
    assert "Ben" in (await club.ada.slash("table log")).private.partition("⏸️")[2]


async def test_with_two_players_the_bot_says_that_this_hides_little(club, romance):
    assert "hides little" in (await club.ben.slash("table pause")).private


@pytest.mark.parametrize("denied", ["send_messages", "embed_links"])
async def test_where_the_bot_cannot_post_it_warns_before_a_name_shows(club, begin, denied):
    channel = await gagged(club, denied)
    await begin(BREAKING_THE_ICE, channel)
    ben = club.ben.at(channel)
    for go_on, paused in (("Pause anyway", True), ("Resume anyway", False)):
        assert "your name will show" in (await ben.slash("table pause")).private
        assert (await club.table(channel)).paused is not paused
        assert (await ben.press(go_on)).public
        assert (await club.table(channel)).paused is paused
    await ben.slash("table safety")
    form = await ben.press("Add a Line")
    assert "your name will show" in repr(form.modal)
    assert "New Line: Spiders" in (await form.fill(lines="Spiders")).public


async def test_removing_a_line_takes_everyone_at_the_table(club, adventure):
    await club.ben.slash("table safety")
    await (await club.ben.press("Add a Line")).fill(lines="Spiders")
    await club.ada.slash("table safety")
    await club.ada.press("Spiders")
    await club.cleo.press("Agree")
    assert "Spiders" in await club.ben.slash("table safety")
    await club.ben.press("Agree", await club.panel_message())
    assert "Spiders" not in await club.ben.slash("table safety")


async def test_adult_ratings_are_not_offered_in_an_ordinary_channel(club, romance):
    assert "Rated R" not in await club.ada.slash("table safety")
    await club.ada.press("Rated PG-13")
    await club.ben.press("Agree")
    assert "The Rating is **PG-13**" in club.transcript()


async def test_fifty_of_the_longest_lines_display_whole_and_no_more_are_taken(club, romance):
    lines = [f"{number:02}" + "*" * 198 for number in range(51)]
    for batch in (lines[:17], lines[17:34], lines[34:50], lines[50:]):
        await club.ada.slash("table safety")
        added = await (await club.ada.press("Add a Line")).fill(lines="\n".join(batch))
    assert "holds 50" in added.private
    pages = [text_of((await club.ada.slash("table safety")).messages[0])]
    while "[More ▶]" in pages[-1]:
        pages.append((await club.ada.press("More ▶")).text)
    assert sum(page.count("\\*" * 198) for page in pages) == 50


async def test_an_undo_does_not_spoil_a_line_that_is_being_typed(club):
    await seat_couple(club)
    await club.ada.press("Hand over")
    await club.ben.slash("table safety")
    form = await club.ben.press("Add a Line")
    await club.ada.slash("table undo")
    await form.fill(lines="Spiders")
    body = (await club.table()).body
    assert (body.undos, [line.text for line in body.limits]) == (1, ["Spiders"])


async def test_the_private_card_shows_the_line_that_was_just_added_to_it(club, romance):
    [card] = (await club.ben.slash("table safety")).messages
    added = await (await club.ben.press("Add a Line")).fill(lines="Spiders")
    assert [message.id for message in added.messages if message.ephemeral] == [card.id]
    assert "• Spiders" in added.private


async def test_a_paused_panel_offers_no_agree_until_it_resumes(club, romance):
    await romance.game.play(club.ada.id, SetTone("Screwball"))
    await club.ben.slash("table pause")
    assert "Screwball" in await club.panel()
    assert "Agree]" not in await club.panel()
    await club.ben.press("Resume")
    assert "Agree]" in await club.panel()
