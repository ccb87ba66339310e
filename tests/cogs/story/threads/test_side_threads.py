"""Playing in the threads under a game's channel, and which of them reach the book."""

import pytest

from bot.engine.story.service import threads as service
from tests.cogs.story.writing import agree, book_of, in_files, menu, stored, told
from tests.support import places
from tests.support.adventure import create, suggested

JOINED = "now part of the game"

pytestmark = pytest.mark.usefixtures("adventure")


@pytest.fixture
async def cellar(club, adventure):
    return await places.public_thread(club.ben)


def readings(club, place):
    return [
        r for r in club.env.http_requests if (r.method, r.path) == ("GET", f"/channels/{place.id}/messages")
    ]


async def test_a_roll_is_posted_in_its_thread_and_the_panel_stays_at_home(club, cellar):
    seen = await club.ben.at(cellar).slash("act", type="finesse", intent="pick the lock")
    assert "pick the lock" in seen.public
    assert "[Pause]" not in club.transcript(cellar)
    assert club.transcript().count("[Pause]") == 1
    assert not any("[Narrator: rule on it]" in line for line in club.transcript().splitlines())
    assert (await club.engine.log(await club.table()))[-1].thread == cellar.id


async def test_a_thread_is_told_once_that_it_has_joined_and_is_read_from_its_start(club, cellar):
    ben, cleo = club.ben.at(cellar), club.cleo.at(cellar)
    await ben.say("Wren feels for the latch.")
    await cleo.say("Osk has not said yes.")
    await ben.slash("act", type="finesse")
    await ben.slash("act", type="force")
    assert club.transcript(cellar).count(JOINED) == 1
    assert await stored(club) == ["Wren feels for the latch."]
    await agree(club.cleo)
    assert await stored(club) == ["Wren feels for the latch.", "Osk has not said yes."]


async def test_speaking_and_keeping_a_moment_join_a_thread(club, cellar):
    await club.ben.at(cellar).slash("say", text="Anyone there?")
    tower = await places.public_thread(club.cleo, "The tower")
    cleo = club.cleo.at(tower)
    await menu(cleo, "Keep this moment", await cleo.say("Osk climbs."))
    assert JOINED in club.transcript(cellar)
    assert JOINED in club.transcript(tower)
    assert told((await book_of(club.ada))[1], ["Anyone there?", "Osk climbs."]) == [
        "Anyone there?",
        "Osk climbs.",
    ]


async def test_a_thread_for_chatter_is_never_read_and_the_books_reply_names_it(club, cellar):
    ben = club.ben.at(cellar)
    await ben.say("pizza tonight?")
    await ben.slash("roll", dice="1d6")
    await ben.slash("act", type="force", hidden=True)
    await ben.slash("table log")
    await create(club.player("Dev").at(cellar), "Pike", 8, 8)
    await ben.slash("table pause")
    seen, book = await book_of(club.ada)
    assert "pizza" not in book
    assert f"<#{cellar.id}>" in seen
    assert not readings(club, cellar)
    assert JOINED not in club.transcript(cellar)


async def test_the_books_reply_does_not_name_a_thread_of_onlookers_or_of_another_game(club):
    dev = club.player("Dev")
    gallery = await places.public_thread(dev, "Gallery")
    await dev.at(gallery).say("what a game")
    other = await places.public_thread(club.ben, "Another game")
    await club.ben.at(other).say("shall we?")
    await club.ben.at(other).slash("adventure start")
    assert "not part of the game" not in (await book_of(club.ada))[0]


async def test_a_thread_with_a_game_of_its_own_keeps_to_that_game_even_once_it_has_ended(club, cellar):
    ben = club.ben.at(cellar)
    await ben.slash("adventure start", title="Below")
    assert (await club.table(cellar)).channel_id == cellar.id
    await ben.slash("table end")
    await ben.press("End the game")
    assert not (await club.table()).ended
    assert "There is no game in this channel" in await ben.slash("act", type="force")


async def test_no_game_starts_in_a_thread_that_has_joined_one(club, cellar):
    await club.ben.at(cellar).slash("act", type="force")
    assert "already running" in (await club.cleo.at(cellar).slash("adventure start")).private
    assert await club.table(cellar) is None


async def test_names_are_suggested_in_a_thread(club, cellar):
    assert any("Wren" in str(each) for each in await suggested(club.ben.at(cellar), "act"))


async def test_table_show_in_a_thread_gives_a_private_panel_whose_moves_are_posted_there(club, cellar):
    ben = club.ben.at(cellar)
    assert "[Pause]" in (await ben.slash("table show")).private
    await (await ben.press("Finesse")).fill()
    assert "Finesse" in club.transcript(cellar)
    assert "[Pause]" not in club.transcript(cellar)
    assert club.transcript().count("[Pause]") == 1


async def test_a_round_that_starts_in_a_thread_calls_its_players_there_with_one_status_line(club, cellar):
    await club.ada.at(cellar).slash("round start")
    [status] = [message for message in club.public(cellar) if message.components]
    assert f"<@{club.ben.id}>" in status.content
    assert f"<@{club.ben.id}>" not in await club.panel()
    await club.ben.at(cellar).slash("act", type="force")
    await club.cleo.at(cellar).slash("act", type="force")
    assert status.id not in [message.id for message in club.public(cellar)]


async def test_an_undo_is_told_in_the_thread_where_its_move_was_made(club, cellar):
    await club.ben.at(cellar).slash("act", type="force")
    await club.ben.slash("table undo")
    await club.ada.press("Agree")
    assert "took back" in club.transcript(cellar)


async def test_a_recap_says_which_thread_a_passage_is_from(club, cellar):
    await club.ben.at(cellar).slash("say", text="Anyone there?")
    assert "Wren · 🧵 The cellar" in await club.cleo.slash("table recap")


async def test_a_post_in_a_side_thread_passes_the_wait_on(club, cellar):
    await club.ben.at(cellar).slash("act", type="force")
    assert club.ada.id in (await club.table()).awaited_users
    await club.ada.at(cellar).say("The door gives.")
    assert club.ada.id not in (await club.table()).awaited_users


async def test_a_pause_is_heard_in_every_thread_in_use_and_does_not_say_where_it_came_from(club, cellar):
    await club.ben.at(cellar).slash("act", type="force")
    aside = await places.private_thread(club.ada, club.cleo)
    assert not (await club.cleo.at(aside).slash("table pause")).public
    assert "aused" in club.transcript(cellar)
    assert "aused" in club.transcript()
    assert (await club.engine.log(await club.table()))[-1].thread is None


async def test_a_prompt_in_a_thread_loses_its_buttons_when_it_is_answered_at_home(club, cellar):
    await club.ada.at(cellar).slash("adventure call", characters="Wren", type="force")
    prompt = next(message for message in club.public(cellar) if message.components)
    await club.ben.slash("act", type="force")
    assert not next(message for message in club.public(cellar) if message.id == prompt.id).components


async def test_edits_and_deletions_in_a_thread_are_followed_even_of_its_first_post(club, cellar):
    ben = club.ben.at(cellar)
    first, second = await ben.say("A slip of the pen."), await ben.say("Wren wiats.")
    await ben.slash("act", type="force")
    await ben.member.edit(second, "Wren waits.")
    await ben.member.delete(first)
    await book_of(club.ada)
    assert await stored(club) == ["Wren waits."]


async def test_a_deleted_thread_stays_in_the_book_and_is_never_asked_for_again(club, cellar):
    await club.ben.at(cellar).say("Wren feels for the latch.")
    await club.ben.at(cellar).slash("act", type="force")
    await places.delete(club, cellar)
    before = len(readings(club, cellar))
    await agree(club.cleo)
    assert "Wren feels for the latch." in (await book_of(club.ada))[1]
    assert len(readings(club, cellar)) == before
    assert "The cellar, which has been deleted" in await club.ada.slash("table threads")


async def test_the_book_follows_a_threads_new_name(club, cellar):
    await club.ben.at(cellar).slash("say", text="Anyone there?")
    await places.rename(club, cellar, "The undercroft")
    assert "The undercroft" in (await book_of(club.ada))[1]
    assert await in_files(club, "The cellar") == []


async def test_a_post_in_a_thread_is_left_out_and_put_back_from_its_menu(club, cellar):
    ben = club.ben.at(cellar)
    post = await ben.say("Wren feels for the latch.")
    assert "not part of the game" in await menu(ben, "Edit the story", post)
    await ben.slash("act", type="force")
    await menu(ben, "Edit the story", post)
    await ben.press("Leave it out")
    assert await stored(club) == []
    await ben.press("Put it back")
    assert await stored(club) == ["Wren feels for the latch."]


async def test_past_the_limit_a_thread_still_plays_and_is_told_that_it_is_not_kept(club, cellar, monkeypatch):
    monkeypatch.setattr(service, "MOST_THREADS", 1)
    await club.ben.at(cellar).slash("act", type="force")
    tower = await places.public_thread(club.cleo, "The tower")
    cleo = club.cleo.at(tower)
    assert "can have 1 side thread" in (await cleo.slash("act", type="force")).public
    assert "not in the story" in (await cleo.slash("say", text="Osk climbs.")).private
    assert "Osk climbs." not in (await book_of(club.ada))[1]
