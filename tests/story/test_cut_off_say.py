"""The bot is killed between storing a /say and knowing that Discord has posted it."""

import asyncio

import pytest

from bot.engine.story.service.saying import Saying
from bot.ui.outgoing.token import Token

SAID = "The bell is ringing."


async def killed(venue, monkeypatch, *, posted, text=SAID):
    """Cancelling its task leaves behind what `kill -9` would: nothing after that point runs."""
    died = asyncio.Event()

    async def die(*_, **__):
        died.set()
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(*((Saying, "shown_as") if posted else (Token, "send_one")), die)
        cut_off = venue.ben.slash("say", text=text)
        await died.wait()
    await venue.restart()
    return cut_off


@pytest.mark.parametrize("posted", [False, True])
@pytest.mark.parametrize("readable", [False, True])
async def test_typed_again_it_is_told_once(adventure, monkeypatch, posted, readable):
    await killed(adventure, monkeypatch, posted=posted)
    adventure.channel.permissions.read_message_history = readable
    await adventure.ben.slash("say", text=SAID)
    assert await adventure.stored() == [SAID]
    assert adventure.channel.transcript().count(SAID) == 1 + (posted and not readable)


async def test_typed_again_in_other_words_the_unseen_one_is_left_out_and_can_be_put_back(
    adventure, monkeypatch
):
    await killed(adventure, monkeypatch, posted=False)
    assert "did not reach the channel" in (await adventure.ben.slash("say", text="The bell rings.")).private
    assert await adventure.stored() == ["The bell rings."]
    await adventure.ben.press("Show it")
    await adventure.ben.press("Put it back")
    assert not (await adventure.ben.slash("say", text="Again.")).private
    assert await adventure.stored() == [SAID, "The bell rings.", "Again."]


@pytest.mark.parametrize("readable", [False, True])
async def test_one_that_was_posted_stays_when_its_writer_goes_on(adventure, monkeypatch, readable):
    await killed(adventure, monkeypatch, posted=True)
    adventure.channel.permissions.read_message_history = readable
    seen = await adventure.ben.slash("say", text="It stops.")
    assert ("cannot see whether" in seen) != readable
    assert await adventure.stored() == [SAID, "It stops."]


async def test_one_that_was_posted_is_taken_back_from_its_message(adventure, monkeypatch):
    [message] = (await killed(adventure, monkeypatch, posted=True)).messages
    assert SAID in adventure.channel.transcript()
    await adventure.ben.message_menu("Edit the story", message)
    await adventure.ben.press("Take it back")
    await adventure.ben.press("Delete it")
    assert await adventure.stored() == []
    assert SAID not in adventure.channel.transcript()


async def test_one_that_was_half_posted_leaves_the_channel_and_its_writer_is_told(adventure, monkeypatch):
    await killed(adventure, monkeypatch, posted=True, text="鐘" * 3600)
    adventure.channel.history()[-1].delete()
    assert "鐘" in adventure.channel.transcript()
    assert "did not reach the channel whole" in await adventure.ben.slash("say", text="It stops.")
    assert "鐘" not in adventure.channel.transcript()


async def test_one_that_was_never_posted_is_taken_back_from_the_list_of_passages(adventure, monkeypatch):
    await killed(adventure, monkeypatch, posted=False)
    await adventure.ben.slash("table story")
    for label in ("My passages", SAID, "Take it back", "Delete it"):
        await adventure.ben.press(label)
    assert await adventure.stored() == []


async def test_two_that_are_on_their_way_at_once_both_stand(adventure):
    held = adventure.standin.hold("callback")
    first = adventure.ben.slash("say", text=SAID)
    await held.met.wait()
    second = adventure.ben.slash("say", text=SAID)
    await adventure.standin.until(lambda: second.messages and adventure.bot.router.in_flight == 1)
    held.lift()
    await first
    assert await adventure.stored() == [SAID, SAID]
