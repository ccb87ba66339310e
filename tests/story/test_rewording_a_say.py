"""A /say's writer is told what became of its messages when they change it."""

import pytest

from tests.story.venue import said

SAID, REWORDED, TWO_MESSAGES = "The bell is ringing.", "The bell has stopped.", "鐘" * 3600


async def reword(person, text):
    return await (await person.press("Reword it")).fill(text=text)


async def test_one_whose_message_was_deleted_is_reworded_only_in_the_story(adventure):
    message = await said(adventure.ben, SAID)
    await adventure.ben.message_menu("Edit the story", message)
    message.delete()
    assert "Its message is no longer in the channel" in await reword(adventure.ben, REWORDED)
    assert await adventure.stored() == [REWORDED]


async def test_one_that_outgrows_its_message_shows_its_start(adventure):
    await adventure.ben.message_menu("Edit the story", await said(adventure.ben, SAID))
    assert "has room only for the start" in await reword(adventure.ben, TWO_MESSAGES)
    assert await adventure.stored() == [TWO_MESSAGES]
    assert 0 < adventure.channel.transcript().count("鐘") < len(TWO_MESSAGES)


@pytest.mark.parametrize("deleted", [None, -2, -1], ids=["neither", "the first", "the second"])
async def test_a_shorter_one_takes_any_message_that_is_left_and_the_other_goes(adventure, deleted):
    await adventure.ben.message_menu("Edit the story", await said(adventure.ben, TWO_MESSAGES))
    if deleted:
        adventure.channel.history()[deleted].delete()
    assert "鐘" in adventure.channel.transcript()
    assert "in the channel and in the story" in await reword(adventure.ben, REWORDED)
    assert adventure.channel.transcript().count(REWORDED) == 1
    assert "鐘" not in adventure.channel.transcript()
