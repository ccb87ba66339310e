import asyncio
import math
import time
from datetime import timedelta

import discord
import pytest

from bot.settings import Settings
from bot.ui.incoming import admission
from bot.ui.incoming.admission import CROWD, MOST_AT_ONCE, MOST_LAG


@pytest.fixture
def settings(database_url):
    return Settings(database_url=database_url)


async def test_beyond_its_capacity_the_bot_says_busy_keeps_typed_text_and_recovers(
    standin, bot, room, monkeypatch
):
    monkeypatch.setattr(admission, "MOST_LAG", math.inf)
    await room.mid_turn()
    standin.deadline = 60
    await room.ada.slash("date edit")
    form = await room.ada.press("Genre and Setting")
    async with room.engine.database.transaction():
        queued = [room.player("Passer-by").slash("table safety") for _ in range(MOST_AT_ONCE)]
        await standin.until(lambda: bot.router.in_flight == MOST_AT_ONCE)
        late = [room.ben.press("Give a Bonus die"), room.cleo.slash("table show"), form.fill(genre="Noir")]
        await asyncio.gather(*(exchange.answered() for exchange in late))
        assert all("busy" in e.private and "nothing was changed" in e.private for e in late)
    await standin.settle()
    assert all("Lines and Veils" in exchange for exchange in queued)
    assert await room.made(*late) == 0
    assert bot.monitor.metrics.get_sample_value("tableside_busy_total") == len(late)
    assert "Noir" in late[-1].private
    await (await room.ada.press("Edit again")).fill()
    assert (await room.table()).state.sheet.genre == "Noir"


async def test_a_lagging_event_loop_means_busy_only_once_there_is_a_crowd(standin, bot, room):
    await room.romance()
    standin.deadline = 60

    async def hog():
        while True:
            time.sleep(MOST_LAG * 1.1)  # noqa: ASYNC251
            await asyncio.sleep(0)

    async with room.engine.database.transaction():
        queued = [room.player("Passer-by").slash("table safety") for _ in range(CROWD - 1)]
        await standin.until(lambda: bot.router.in_flight == CROWD - 1)
        hogging = asyncio.create_task(hog())
        queued.append(room.ada.slash("table safety"))
        late = room.ben.slash("table safety")
        await late.answered()
        hogging.cancel()
    await standin.settle()
    assert "busy" in late.private
    assert all("Lines and Veils" in exchange for exchange in queued)


async def test_one_user_whose_requests_pile_up_is_refused_before_there_is_a_crowd(
    standin, bot, room, monkeypatch
):
    await room.romance()
    standin.deadline = 60
    monkeypatch.setattr(admission, "WINDOW", 0)
    async with room.engine.database.transaction():
        piled = [room.ben.slash("table safety") for _ in range(CROWD)]
        await piled[-1].answered()
        await standin.until(lambda: bot.router.in_flight == 30)
        assert "still working on 30 of your requests" in piled[-1]
    await standin.settle()
    assert "Lines and Veils" in await room.ben.slash("table safety")


async def test_one_user_gets_thirty_moves_in_ten_seconds_and_holds_up_nobody_else(room, monkeypatch):
    await room.seat_party([room.ben, room.cleo])
    now = discord.utils.utcnow()
    monkeypatch.setattr(discord.utils, "utcnow", lambda: now)
    allowed = await asyncio.gather(*(room.ben.slash("character list") for _ in range(30)))
    assert all("Sir Cleo" in exchange for exchange in allowed)
    now += timedelta(seconds=9)
    refused = await room.ben.slash("act", type="force")
    assert "more than 30 moves in 10 seconds" in refused.private
    assert (await room.made(refused), await room.made(await room.cleo.slash("act", type="force"))) == (0, 1)
    now += timedelta(seconds=1)
    assert await room.made(await room.ben.slash("act", type="force")) == 1
