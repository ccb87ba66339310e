import asyncio

import pytest

from bot.engine.moves import End, Pause, Resume, SetReminder
from bot.store.queries.reminders import ReminderStore
from testkit.direct import ADA, BEN
from tests.support.tally import Throw, Write


@pytest.fixture(autouse=True)
async def ada_opts_in(game):
    await game.play(ADA, SetReminder(100))


async def reminded(game, later):
    game.now += later
    store = ReminderStore(game.engine.database)
    return [due.user_id for due in await store.due(game.now) if await store.claim(due, game.now)]


async def test_a_reminder_falls_due_once_for_each_wait(game):
    assert [await reminded(game, later) for later in (99, 1, 1000)] == [[], [ADA], []]
    await game.play(ADA, Throw())
    assert await reminded(game, 1000) == []
    await game.play(BEN, Throw())
    assert await reminded(game, 100) == [ADA]


async def test_the_wait_is_timed_from_the_players_own_last_move(game):
    game.now += 90
    await game.play(ADA, Write("Thinking"))
    game.now += 90
    await game.play(BEN, Write("Hurry up"))
    assert [await reminded(game, later) for later in (9, 1)] == [[], [ADA]]


async def test_a_pause_rests_the_reminder_and_does_not_repeat_it(game):
    await game.play(BEN, Pause())
    assert await reminded(game, 1000) == []
    await game.play(BEN, Resume())
    assert [await reminded(game, later) for later in (99, 1)] == [[], [ADA]]
    await game.play(BEN, Pause())
    await game.play(BEN, Resume())
    assert await reminded(game, 1000) == []


@pytest.mark.parametrize("move", [End(), SetReminder(None), Throw()])
async def test_a_reminder_that_is_overtaken_cannot_be_claimed(game, move):
    store = ReminderStore(game.engine.database)
    [due] = await store.due(game.now + 100)
    await game.play(ADA, move)
    assert not await store.claim(due, game.now + 100)


async def test_of_two_processes_only_one_claims_a_reminder(game, other_process):
    stores, now = [ReminderStore(engine.database) for engine in (game.engine, other_process)], game.now + 100
    [due] = await stores[0].due(now)
    assert sorted(await asyncio.gather(*(store.claim(due, now) for store in stores))) == [False, True]
