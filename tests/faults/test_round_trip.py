"""A move's result waits for no other request, and for no rate limit."""

import asyncio

import pytest

from bot.games.breaking_the_ice.stages import Webs
from bot.ui.outgoing import rate_limits
from tests.faults.room import Room

RECORD = ", no gain."


def is_at_the_bottom(room):
    return room.panels[-1] is room.channel.history()[-1]


async def test_after_chat_the_new_panel_waits_for_neither_the_acknowledgement_nor_the_tidying(standin, room):
    await room.mid_turn()
    room.ada.say("She laughs.")
    others = standin.hold("callback|DELETE", times=2)
    press = room.ben.press("Give a Bonus die")
    await standin.until(lambda: is_at_the_bottom(room))
    assert (press.response_type, len(room.panels)) == (None, 2)
    others.lift()
    await press
    assert len(room.panels) == 1


@pytest.mark.parametrize("chat", [False, True])
async def test_the_dice_that_end_a_turn_wait_for_no_other_request(standin, room, chat):
    await room.mid_turn()
    if chat:
        room.ada.say("She turns away.")
    others = standin.hold("callback|DELETE|PATCH" if chat else "/channels|/webhooks", times=9)
    press = room.ada.press("End the Turn")
    await standin.until(lambda: room.saying(RECORD))
    others.lift()
    await press
    await room.assert_newest_is_shown()


async def test_an_action_does_not_wait_for_its_rounds_panel_to_be_redrawn(standin, room):
    await room.in_round([room.ben, room.cleo])
    form = await room.ben.press("Force")
    redraw = standin.hold("callback|PATCH", times=9)
    action = form.fill(intent="Kick the door")
    await standin.until(lambda: room.saying("Kick the door"))
    redraw.lift()
    await action
    await room.assert_newest_is_shown()


async def test_a_large_picture_is_drawn_over_its_panel_without_waiting_for_the_acknowledgement(standin, room):
    await room.romance(Webs())
    panel, form = room.panel, await room.ada.press("Add a word")
    acknowledgement = standin.hold("callback")
    added = form.fill(**dict.fromkeys(form.form_controls(), "lighthouse"))
    await standin.until(lambda: "1 of 12" in panel.text)
    acknowledgement.lift()
    await added
    assert (room.panel, len(panel.files)) == (panel, 1)


async def award_after_chat(room):
    room.ada.say("She laughs.")
    await room.ben.press("Give a Bonus die")
    assert is_at_the_bottom(room)
    return room.panel


async def test_once_a_channels_limit_is_used_up_the_token_takes_over_with_no_refused_request(standin, room):
    await room.mid_turn()
    standin.send_limits.enforce(channel=(3, 3600))
    panels = [await award_after_chat(room) for _ in range(3)]
    assert [panel.caused_by for panel in panels] == [None, None, room.ben]
    assert not [request for request in standin.requests if request.error]


async def test_after_the_whole_bots_limit_is_hit_every_table_uses_its_token_for_a_while(
    standin, room, monkeypatch
):
    other = await Room(standin, room.engine).mid_turn()
    await room.mid_turn()
    standin.send_limits.enforce(everywhere=(0, 3600))
    assert (await award_after_chat(room)).caused_by is room.ben
    assert (await award_after_chat(other)).caused_by is other.ben
    assert [request.error for request in standin.requests if request.error] == [429]

    standin.send_limits.enforce()
    later = rate_limits.monotonic() + 3601
    monkeypatch.setattr(rate_limits, "monotonic", lambda: later)
    assert (await award_after_chat(room)).caused_by is None


async def test_a_stop_leaves_nothing_running_for_a_post(standin, room):
    def following():
        return [task for task in asyncio.all_tasks() if task.get_name() == "discord.py: on_message"]

    await room.mid_turn()
    async with room.engine.locks[room.channel.id]:
        room.ada.say("She laughs.")
        await room.cleo.slash("roll", dice="d6")
        assert following()
        await standin.detach()
        assert not following()
