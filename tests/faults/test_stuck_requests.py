"""A timeout that ended inside one of discord.py's limiters would leave it locked for good."""

import asyncio
import json

import pytest

from bot.ui.outgoing import delivery, requests


async def health(bot):
    response = await bot.monitor._health(None)
    return response.status, json.loads(response.text)["status"]


async def cut_short(request):
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0.2):
            await request


async def test_a_request_that_is_given_up_in_a_global_429_is_not_sent_late_and_silences_nothing(
    standin, bot, room
):
    standin.fail("POST /channels", 429, retry_after=0.6, everywhere=True)
    channel = bot.get_partial_messageable(room.channel.id)
    await cut_short(channel.send("Given up."))
    async with asyncio.timeout(20):
        await channel.send("Afterwards.")
    assert room.channel.transcript() == "Afterwards."


async def test_a_pause_is_announced_after_a_global_429_outlasted_a_moves_patience(standin, room, monkeypatch):
    await room.mid_turn()
    room.ada.say("She turns away.")
    standin.fail("POST /channels", 429, retry_after=0.6, everywhere=True)
    with monkeypatch.context() as patch:
        patch.setattr(delivery, "PATIENCE", 0.2)
        await room.ben.slash("table pause")
    await room.ada.slash("odds")
    [announcement] = await standin.until(lambda: room.saying("Someone paused"))
    assert announcement.caused_by is None


async def test_a_token_still_works_after_its_limit_outlasted_a_moves_patience(standin, room, monkeypatch):
    await room.mid_turn()
    room.ada.say("She turns away.")
    room.channel.permissions.send_messages = False
    monkeypatch.setattr(delivery, "PATIENCE", 0.2)
    standin.reply_headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.4"}
    assert "could not show it" in (await room.ben.press("Give a Bonus die")).private


async def test_health_fails_while_requests_are_stuck_and_then_recovers(standin, bot, room, monkeypatch):
    monkeypatch.setattr(requests, "STUCK_AFTER", 0.1)
    assert await health(bot) == (200, "ok")
    bot.http._global_over.clear()
    await cut_short(bot.fetch_channel(room.channel.id))
    await room.ada.slash("roll")  # Replies by token go on, and prove nothing.
    assert await health(bot) == (503, "stuck")
    bot.http._global_over.set()
    await bot.fetch_channel(room.channel.id)
    assert await health(bot) == (200, "ok")


async def test_one_channels_long_limit_is_not_ill_health_and_hides_none(standin, bot, room, monkeypatch):
    monkeypatch.setattr(requests, "STUCK_AFTER", 0.1)
    standin.fail("GET /channels", 429, retry_after=300)
    await cut_short(bot.fetch_channel(room.channel.id))
    await standin.until(lambda: standin.requests[-1].error)
    await asyncio.sleep(0.2)
    assert await health(bot) == (200, "ok")
    bot.http._global_over.clear()
    await cut_short(bot.fetch_user(room.ada.id))
    assert await health(bot) == (503, "stuck")
