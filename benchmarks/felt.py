"""What a player waits for when each request takes as long as Discord's do."""

import asyncio
import statistics
from collections.abc import Awaitable, Callable
from functools import partial

from benchmarks import seeding
from benchmarks.players import Adventure, Table
from benchmarks.stage import Exchange, compare, milliseconds, percentile, stage

ROUND_TRIP = 0.1
GAMES = 30
MOVES = 24
"""At each table."""
PAUSE = 3.0
"""Seconds between a table's moves."""


async def felt() -> None:
    async with stage() as ours, stage() as theirs:
        ours.keep_messages = 50  # A Round's panel stays put, above all its chat.
        tables = await seeding.club(ours, GAMES)
        presser = theirs.player("Ben", theirs.channel())
        panel = presser.channel.post({"content": "A panel."})
        await theirs.start(fixed=True)
        presses: list[Exchange] = []

        async def press() -> None:
            presses.append(presser.press_id("bonus", panel))

        for side in (ours, theirs):
            side.delay(lambda: ROUND_TRIP)
            side.send_limits.enforce()
            side.requests.clear()
        turns = [turn for table in tables for turn in (partial(_chat_and_move, table), press)]
        await asyncio.gather(*(_repeat(turn, PAUSE * n / len(turns)) for n, turn in enumerate(turns)))
        await ours.settle()
        ordinary = ours.sent(" /channels/")
    moves = [milliseconds(move) for table in tables for move in table.moves]
    fixed = [milliseconds(press) for press in presses]
    compare("A move at 100 ms a request against a fixed embed", moves, fixed, 1.3)
    slow, usual = percentile(moves, 0.95), percentile(fixed, 0.95)
    print(f"The same at p95: {slow:.2f} ms against {usual:.2f} ms, {slow / usual:.2f} times (target 2.3)")
    in_one = statistics.mean(time < 2000 * ROUND_TRIP for time in moves)
    cost = len(ordinary) / len(moves)
    print(
        f"Of {len(moves)} moves, {in_one:.0%} took one round trip. Each cost {cost:.2f} "
        f"requests that count against rate limits, and {sum(r.error == 429 for r in ordinary)} met one."
    )


async def _chat_and_move(table: Table) -> None:
    if isinstance(table, Adventure) and table.chance.random() < 0.4:  # A romance brings its own.
        table.narrator.say("The goblins close in.")
    await table.move()


async def _repeat(turn: Callable[[], Awaitable[None]], offset: float) -> None:
    await asyncio.sleep(offset)
    for _ in range(MOVES):
        await asyncio.gather(turn(), asyncio.sleep(PAUSE))
