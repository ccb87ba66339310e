"""What is typed into a form is a passage like any other."""

import pytest

from testkit.standin.evening import Evening
from tests.story.venue import all_they_get, book, erase, open_own, take_back, where_told, words_in

NOTE = "He has saved her the first loaf."


async def test_narration_is_in_the_recap_and_can_be_left_out_and_put_back(romance):
    ada, ben = romance.ada, romance.ben
    await (await ada.press("Ada: Ask")).fill(bonus="1", note=NOTE)
    await ben.press("Give them")
    assert await where_told(NOTE, ben) == {"keepsake", "export", "recap", "log"}
    assert await where_told(NOTE, romance.dev) == set()
    await open_own(ada, NOTE)
    await ada.press("Leave it out")
    assert await where_told(NOTE, ben) == set()
    await ada.press("Put it back")
    assert (await book(ben)).count(NOTE) == 1


@pytest.mark.parametrize("ended", [False, True])
async def test_a_closing_answer_is_reworded_and_left_out_from_its_message(venue, ended):
    evening = await Evening(venue.standin).begin()
    await evening.play_until("The ending")
    ada, ben = evening.ada, evening.ben
    await (await ada.slash("date next")).fill(together="Yes, after two wintres.")
    if ended:
        await ada.press("Close the story")
        await ben.press("Agree")
    record = next(m for m in evening.channel.history() if "wintres" in m.text and not m.only_for)
    await ada.message_menu("Edit the story", record)
    await (await ada.press("Reword it")).fill(text="Yes, after two winters.")
    assert await where_told("wintres", ben) == set()
    assert await venue.in_files("wintres") == []
    assert (await book(ben)).count("two winters") == 1
    await ada.message_menu("Edit the story", record)
    await ada.press("Leave it out")
    assert await where_told("two winters", ben) == set()
    assert "wint" not in await ben.slash("table show")


async def test_someone_banned_cannot_put_new_words_on_the_closed_game_s_panel(venue):
    evening = await Evening(venue.standin).begin()
    await evening.play_until("The ending")
    ada, ben = evening.ada, evening.ben
    await (await ada.slash("date next")).fill(together="Yes, in time.")
    await ada.press("Close the story")
    await ben.press("Agree")
    evening.channel.guild.ban(ada)
    afar = venue.in_dm(ada)
    await venue.from_list(ada, "Yes or no")
    await afar.press("My passages")
    await afar.press("Yes, in time.")
    await (await afar.press("Reword it")).fill(text="Let me back in.")
    await venue.restart()
    assert "back in" not in await ben.slash("table show")
    assert "back in" in words_in(await venue.from_list(ada, "Export"))


@pytest.mark.parametrize("again", ["{}", "{}.", "{} It is warm.", "{}, still warm.", "The ferry is warm."])
async def test_a_changed_request_loses_nothing_and_repeats_nothing_that_it_adds_to(romance, again):
    first = NOTE.removesuffix(".")
    await (await romance.ada.press("Ada: Ask")).fill(bonus="1", note=first)
    await (await romance.ada.press("Ada: Ask")).fill(bonus="2", note=again.format(first))
    await romance.ben.press("Give them")
    for got in (await all_they_get(romance.ben)).values():
        assert (got.count(first), got.count(" warm.")) == (1, "warm" in again)


async def test_an_undo_does_not_bring_back_a_request_that_was_taken_back(romance):
    ada, ben = romance.ada, romance.ben
    await (await ada.press("Ada: Ask")).fill(bonus="1", note=NOTE)
    assert NOTE in str((await ada.press("Ada: Ask")).modal)
    await ben.press("Give them")
    await ada.slash("table undo")
    await take_back(ada, NOTE)
    await ben.press("Agree")
    assert NOTE not in str((await ada.press("Ada: Ask")).modal)
    assert await romance.in_files(NOTE) == []


async def draft_a_round(venue):
    ada = venue.ada
    await ada.slash("round start", characters="Wren, Osk")
    for player in (venue.ben, venue.cleo):
        await player.slash("act", type="force")
    await ada.slash("round resolve")
    form = await ada.press("Narrate all")
    await form.fill(**dict(zip(form.form_controls(), ("The door gives.", "The bell rings."), strict=True)))


async def hand_over(venue):
    await venue.ada.slash("adventure narrator", member=venue.ben)
    await venue.ben.press("Agree")


@pytest.mark.parametrize("then", ["a new Narrator", "an undo"])
async def test_a_line_of_a_round_that_is_taken_back_leaves_no_draft(adventure, then):
    ada = adventure.ada
    await draft_a_round(adventure)
    await ada.press("Post and end")
    await take_back(ada, "The door gives.")
    if then == "a new Narrator":
        await hand_over(adventure)
    else:
        await ada.slash("table undo")
        await ada.slash("round resolve")
        await ada.press("Post and end")
    assert (await book(adventure.ben)).count("The bell rings.") == 1
    assert await adventure.in_files("The door gives.") == []


async def test_an_erasure_reaches_a_line_that_was_reworded(adventure):
    await draft_a_round(adventure)
    await adventure.ada.press("Post and end")
    await open_own(adventure.ada, "The door gives.")
    await (await adventure.ada.press("Reword it")).fill(text="The door holds.")
    await erase(adventure.ada)
    assert await adventure.in_files("The door gives.", "The door holds.") == []


async def test_an_erasure_reaches_drafts_that_the_next_narrator_posted(adventure):
    await draft_a_round(adventure)
    await hand_over(adventure)
    await adventure.ben.slash("round resolve")
    await adventure.ben.press("Post and end")
    assert "The door gives." in await book(adventure.ben)
    await erase(adventure.ada)
    assert await adventure.in_files("The door gives.") == []


async def test_no_draft_outlives_a_line_that_is_left_out(adventure):
    ada = adventure.ada
    await draft_a_round(adventure)
    form = await ada.press("Narrate all")
    await form.fill(**dict(zip(form.form_controls(), ("The door gives. It falls.", ""), strict=True)))
    await ada.press("Post and end")
    await open_own(ada, "The door gives.")
    await ada.press("Leave it out")
    assert await where_told("The door gives.", ada, adventure.ben) == set()
