"""The channel changes under a game: play goes on wherever Discord allows it, with no retry loop."""

import asyncio

import pytest

from tests.faults.room import Room

RECORD = ", no gain."


def refused(standin):
    return [request.error for request in standin.requests if request.error]


@pytest.fixture
def thread(standin, room):
    return Room(standin, room.engine, room.channel.thread())


async def test_a_move_after_the_panel_is_deleted_brings_a_new_one(standin, room):
    await room.in_round([room.ben, room.cleo])
    room.panel.delete()
    await room.ben.slash("act", type="force", intent="Kick the door")
    await room.cleo.slash("act", type="force")
    assert "waiting for the Narrator" in room.panel.content
    assert len(room.saying("Kick the door")) == 1
    assert refused(standin) == [10008]


async def test_a_form_counts_though_its_panel_was_deleted_while_it_was_open(room):
    await room.mid_turn()
    form = await room.ben.press("Bonus die, with a reason")
    room.panel.delete()
    assert await room.made(await form.fill(**{next(iter(form.form_controls())): "A fine speech"})) == 1
    await room.assert_newest_is_shown()


async def test_a_channel_deleted_in_the_middle_of_a_move_costs_a_few_requests_and_no_other_game(
    standin, room
):
    await room.mid_turn()
    room.ada.say("She turns away.")
    await standin.until(lambda: "Over to Ben" in room.panel.text)
    held = standin.hold("POST /channels")
    stop = room.ada.press("End the Turn")
    await held.met.wait()
    room.channel.delete()
    held.lift()
    await stop
    assert await room.made(stop) == 1
    assert refused(standin) == [10003] * 3
    other = await Room(standin, room.engine, room.channel.guild.channel()).mid_turn()
    await other.assert_newest_is_shown()


async def test_a_press_in_an_archived_thread_reopens_it_with_a_new_panel(standin, thread):
    await thread.mid_turn()
    thread.channel.archive()
    assert await thread.made(await thread.ben.press("Give a Bonus die")) == 1
    assert not thread.channel.archived
    assert len(thread.panels) == 1
    assert set(refused(standin)) == {50083}
    assert len(refused(standin)) <= 2
    await thread.assert_newest_is_shown()


async def test_a_move_in_a_locked_thread_is_saved_and_shown_once_it_is_unlocked(standin, thread):
    await thread.mid_turn()
    thread.channel.archive(locked=True)
    assert "Your move is saved" in (await thread.ada.press("End the Turn")).private
    assert "locked" in (await thread.ben.slash("table show")).private
    assert len(refused(standin)) <= 5
    thread.channel.archive(False)
    await thread.ben.slash("table show")
    assert thread.channel.history()[-2:] == [*thread.saying(RECORD), thread.panel]


async def test_play_goes_on_without_any_permission_and_tidies_up_again_when_it_is_back(standin, room):
    await room.in_round([room.ben, room.cleo, room.player("Dan")])
    granted = room.channel.permissions.value
    room.channel.permissions.value = 0
    assert "waiting for Sir Cleo" in (await room.ben.slash("act", type="force")).public
    room.channel.permissions.value = granted
    panel = room.panels[-1]
    await room.cleo.slash("act", type="force")
    assert room.panels[-1] is panel
    assert "waiting for Sir Dan" in panel.content
    assert not refused(standin)


async def test_a_press_made_while_the_gateway_is_down_counts_once_when_it_resumes(standin, room):
    await room.mid_turn()
    dropping = asyncio.create_task(standin.gateway.drop())
    await asyncio.sleep(0)
    room.ada.say("She laughs.")
    press = await room.ben.press("Give a Bonus die")
    await dropping
    assert (await room.made(press), standin.gateway.resumed) == (1, [0])
    assert room.panel is room.channel.history()[-1]
    await room.assert_newest_is_shown()


async def test_a_form_opened_before_the_session_was_lost_counts_after_a_new_log_in(standin, bot, room):
    await room.in_round([room.ben])
    form = await room.ben.press("Force")
    await standin.gateway.drop(resumable=False)
    await standin.until(lambda: len(standin.gateway.identified) == 2)
    assert await room.made(await form.fill(intent="Charge")) == 1
    await room.assert_newest_is_shown()
