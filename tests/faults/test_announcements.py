"""A pause, a Line or a Veil that could not be announced is announced later, and never under a name."""

import math

import pytest

from bot.app import FEATURES, Tableside
from bot.cogs.table.safety import announcements
from bot.store.queries.announcements import AnnouncementStore
from bot.ui.outgoing import requests


async def add_line(player, text):
    await player.slash("table safety")
    return await (await player.press("Add a Line")).fill(lines=text)


async def settled(standin, bot):
    await standin.until(lambda: not bot.get_cog("Announcements")._owed)
    assert await AnnouncementStore(bot.services.engine.database).owed() == []


@pytest.fixture
async def outage(standin, room):
    await room.mid_turn()
    return standin.fail("/channels", 50013, math.inf)


async def test_it_is_tried_again_by_itself_until_the_channel_takes_it(
    standin, bot, room, outage, monkeypatch
):
    monkeypatch.setattr(announcements, "FIRST_WAIT", 0.02)
    assert "I will as soon as" in (await room.ben.press("Pause")).private
    tried = len(standin.sent("POST /channels"))
    await standin.until(lambda: len(standin.sent("POST /channels")) > tried)
    outage.lift()
    await settled(standin, bot)
    assert [message.caused_by for message in room.saying("Someone paused")] == [None]
    assert "[Resume]" in room.panel.text


async def test_the_next_command_does_not_carry_it_but_hastens_it(standin, bot, room, outage, monkeypatch):
    monkeypatch.setattr(announcements, "FIRST_WAIT", 3600)
    await add_line(room.ben, "spiders")
    outage.lift()
    await room.ben.slash("table show")
    await settled(standin, bot)
    assert [message.caused_by for message in room.saying("New Line: spiders")] == [None]


async def test_it_outlives_a_restart_and_tells_only_what_still_holds(
    standin, settings, room, outage, monkeypatch
):
    monkeypatch.setattr(announcements, "FIRST_WAIT", 0.02)
    await room.ben.slash("table pause")
    await add_line(room.ben, "spiders")
    await room.ben.slash("table pause")
    await standin.detach()
    outage.lift()
    again = await standin.attach(Tableside(settings, FEATURES))
    await standin.until(lambda: room.saying("goes on"))
    await settled(standin, again)
    assert [len(room.saying(words)) for words in ("Someone paused", "spiders", "goes on")] == [0, 1, 1]


async def test_no_pointer_to_the_log_takes_its_place_after_server_errors(standin, bot, room, monkeypatch):
    monkeypatch.setattr(announcements, "FIRST_WAIT", 0.02)
    monkeypatch.setattr(requests, "MOST_SERVER_ERRORS", 1)
    await room.romance()
    standin.fail("POST /channels", 500)
    await add_line(room.ben, "spiders")
    await settled(standin, bot)
    assert (len(room.saying("spiders")), room.saying("has what happened")) == (1, [])


async def test_a_pause_does_not_wait_for_its_private_reply(standin, room):
    await room.mid_turn()
    standin.deadline, reply = 60, standin.hold("callback")
    pausing = room.ben.slash("table pause")
    await standin.until(lambda: room.saying("Someone paused"))
    reply.lift()
    assert "Paused." in (await pausing).private


async def test_a_line_waits_for_a_permission_that_went_while_its_form_was_open(standin, bot, room):
    await room.romance()
    await room.ben.slash("table safety")
    form = await room.ben.press("Add a Line")
    room.channel.permissions.send_messages = False
    assert not (await form.fill(lines="spiders")).public
    room.channel.permissions.send_messages = True
    room.channel.dispatch("CHANNEL_UPDATE", room.channel.payload())
    await settled(standin, bot)
    assert [message.caused_by for message in room.saying("spiders")] == [None]


async def test_one_that_went_out_is_not_repeated_though_its_panel_failed(standin, bot, room):
    await room.mid_turn()
    standin.fail("POST /channels", None)
    standin.fail("POST /channels", 50013)
    assert "I will as soon as" not in await room.ben.slash("table pause")
    await settled(standin, bot)
    assert len(room.saying("Someone paused")) == 1
