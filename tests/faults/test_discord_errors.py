"""Discord fails after the commit: the move stands, is not repeated, and is shown as soon as it can be."""

import math

import pytest

from bot.ui.outgoing import delivery
from testkit.standin.exchange import UPDATE

RECORD = ", no gain."
EVERY_WRITE = "POST /(interactions|webhooks|channels)|PATCH"


async def unanswered(standin, exchange):
    """Waits until the bot has done all that it will about an interaction that it cannot answer."""
    await standin.until(lambda: standin.sent(exchange.token))
    await standin.settle()
    return exchange


@pytest.mark.parametrize(
    ("pattern", "code", "after"),
    [
        ("callback", 429, False),
        ("callback", 500, False),
        ("callback", 500, True),
        ("callback", 10062, False),
        ("POST /channels", 429, False),
        ("POST /channels", 500, True),
        ("POST /channels", 50013, False),
        ("POST /webhooks", 429, False),
        ("POST /webhooks", 50027, False),
    ],
)
@pytest.mark.parametrize("chat", [False, True])
async def test_a_finished_turn_leaves_one_record_and_one_panel(standin, room, pattern, code, after, chat):
    await room.mid_turn()
    said = [room.ada.say("She turns away.")] if chat else []
    if "webhooks" in pattern:  # A rate limit turns the bot to its token.
        standin.fail("POST /channels", 429)
    fault = standin.fail(pattern, code, after=after)
    stop = await unanswered(standin, room.ada.press("End the Turn"))
    assert fault.met.is_set()
    assert await room.made(stop) == 1
    assert room.channel.history() == [*said, *room.saying(RECORD), room.panel]
    assert len(room.saying(RECORD)) == 1
    await room.assert_newest_is_shown()


async def test_a_command_whose_reply_got_through_a_500_is_not_posted_again(standin, room):
    await room.in_round([room.ben, room.cleo])
    standin.fail("callback", 500, after=True)
    await room.ben.slash("act", type="force", intent="Kick the door")
    assert len(room.saying("Kick the door")) == 1
    await room.assert_newest_is_shown()


async def test_an_expired_token_is_tried_once_and_the_panel_is_edited_without_it(standin, room):
    await room.mid_turn()
    panel = room.panel
    standin.fail("callback", 10062, math.inf)
    press = await unanswered(standin, room.ben.press("Give a Bonus die"))
    standin.faults[-1].lift()
    assert len(standin.sent(press.token)) == 1
    assert room.panel is panel
    await room.assert_newest_is_shown()


@pytest.mark.parametrize("next_up", ["command", "stale press"])
async def test_a_record_that_could_not_be_sent_at_all_goes_out_with_the_next_redraw(standin, room, next_up):
    await room.mid_turn()
    panel, stop_id, value = room.ada.find("End the Turn")
    outage = standin.fail(EVERY_WRITE, 50001, math.inf)
    stop = await unanswered(standin, room.ada.press("End the Turn"))
    outage.lift()
    assert (await room.made(stop), room.saying(RECORD)) == (1, [])

    await (room.ben.slash("table show") if next_up == "command" else room.ada.press_id(stop_id, panel, value))
    assert room.channel.history()[-2:] == [*room.saying(RECORD), room.panel]
    await room.assert_newest_is_shown()
    assert len(room.saying(RECORD)) == 1


@pytest.mark.parametrize("forgets", [False, True], ids=["same process", "after a crash"])
async def test_a_panel_that_became_a_record_is_never_drawn_over(standin, bot, room, forgets):
    await room.mid_turn()
    outage = standin.fail("POST /(webhooks|channels)", 50001, math.inf)
    await room.ada.press("End the Turn")
    outage.lift()
    if forgets:
        bot.services.publisher._panels.clear()
    await room.ben.slash("table show")
    assert room.channel.history() == [*room.saying(RECORD), room.panel]


@pytest.mark.logs_errors
async def test_a_record_that_discord_objects_to_does_not_hold_up_the_panel(standin, room):
    await room.mid_turn()
    room.ada.say("She turns away.")
    standin.fail("POST /channels", 50035)
    await room.ada.press("End the Turn")
    await room.assert_newest_is_shown()


async def test_a_reply_that_discord_objects_to_is_replaced_by_a_plain_one(standin, room):
    await room.romance()
    standin.fail("callback", 50035)
    assert "would not take my answer" in (await room.ada.slash("table safety")).private


async def test_a_pause_is_announced_unnamed_though_its_private_reply_fails(standin, room):
    await room.mid_turn()
    standin.fail("callback", 10062, math.inf)
    await unanswered(standin, room.ben.press("Pause"))
    assert "Paused" in room.panel.content
    assert room.panel.caused_by is None


async def test_a_request_that_hangs_does_not_hold_the_table(standin, room, monkeypatch):
    await room.in_round([room.ben, room.cleo])
    monkeypatch.setattr(delivery, "PATIENCE", 1)
    standin.hold("PATCH /channels")
    await room.ben.slash("act", type="force")
    monkeypatch.undo()
    await room.cleo.slash("act", type="force")
    assert "waiting for the Narrator" in room.panel.content


@pytest.mark.parametrize("option", ["Log", "New Trait"])
async def test_a_menu_is_cleared_for_the_next_choice_by_an_edit_that_changes_nothing(standin, room, option):
    await room.mid_turn()
    before = room.panel.payload()
    choice = await room.ada.press(option)
    assert choice.private or choice.modal
    assert choice.response_type == UPDATE or standin.sent(f"{choice.token}/messages/@original")
    assert room.panel.payload() == before


async def test_a_redraw_after_an_erasure_edits_the_panel_and_drops_what_was_yet_to_be_shown(
    standin, bot, room
):
    await room.in_round([room.ben, room.cleo])
    panel, outage = room.panel, standin.fail(EVERY_WRITE, 50001, math.inf)
    await unanswered(standin, room.ben.slash("act", type="force", intent="Kick the door"))
    outage.lift()
    await bot.services.publisher.redraw(bot, await room.table())
    assert "waiting for Sir Cleo" in panel.content
    await room.cleo.slash("table show")
    assert not room.saying("Kick the door")
