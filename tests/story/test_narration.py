"""What is typed into a form is a passage like any other."""

import pytest

from testkit.standin.evening import Evening
from tests.story.venue import book, where_told

NOTE = "He has saved her the first loaf."


async def record_with(channel, text):
    return next(message for message in channel.history() if text in message.text)


async def test_narration_is_in_the_recap_and_can_be_left_out_and_put_back(romance):
    ada, ben = romance.ada, romance.ben
    await (await ada.press("Ada: Ask")).fill(bonus="1", note=NOTE)
    await ben.press("Ben: Grant")
    assert await where_told(NOTE, ben) == {"keepsake", "export", "recap", "log"}
    assert await where_told(NOTE, romance.dev) == set()
    await ada.slash("table story")
    await ada.press("My passages")
    await ada.press(NOTE)
    await ada.press("Leave it out")
    assert await where_told(NOTE, ben) == set()
    await ada.press("Put it back")
    assert (await book(ben)).count(NOTE) == 1


@pytest.mark.parametrize("ended", [False, True])
async def test_a_closing_answer_is_reworded_and_left_out_from_its_message(venue, ended):
    evening = await Evening(venue.standin).begin()
    await evening.play_until("The ending")
    ada, ben = evening.ada, evening.ben
    seen = await (await ada.slash("date next")).fill(together="Yes, after two wintres.")
    record = next(m for m in seen.messages if "wintres" in m.text and not m.only_for)
    if ended:
        await ada.press("Close the story")
        await ben.press("Agree")
    await ada.message_menu("Edit the story", record)
    await (await ada.press("Reword it")).fill(text="Yes, after two winters.")
    assert await where_told("wintres", ben) == set()
    assert await venue.in_files("wintres") == []
    assert (await book(ben)).count("two winters") == 1
    await ada.message_menu("Edit the story", record)
    await ada.press("Leave it out")
    assert await where_told("two winters", ben) == set()
