"""Moves at a steady rate, sent whether or not the bot keeps up."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from benchmarks import seeding
from benchmarks.players import Table
from benchmarks.stage import Exchange, Stage, milliseconds, percentile, stage
from bot.store.schema import log, rolls
from testkit.databases import POSTGRES, postgres_database

GAMES = 2000


@dataclass
class Run:
    rate: float
    times: list[float]
    """Of every interaction: a move that opens a form first takes two."""
    made: list[int]
    busy: int
    refused: int
    load: float

    @property
    def dropped(self) -> int:
        return self.times.count(float("inf"))

    def __str__(self) -> str:
        p50, p99 = percentile(self.times, 0.5), percentile(self.times, 0.99)
        return (
            f"{self.rate:.0f} moves/s, {len(self.times):,} interactions: median {p50:.0f} ms, "
            f"p99 {p99:.0f} ms, slowest {max(self.times):.0f} ms; {self.busy} told busy, "
            f"{self.refused} refused, {self.dropped} unanswered; {self.load:.0%} of a core"
        )


async def drive(on: Stage, tables: Sequence[Table], rate: int, seconds: float) -> Run:
    idle, running = deque(tables), set()

    async def one(table: Table) -> None:
        try:
            await table.move()
        finally:
            idle.append(table)

    began, used = time.perf_counter(), on.processor_seconds()
    for n in range(int(rate * seconds)):
        await asyncio.sleep(began + n / rate - time.perf_counter())
        running.add(asyncio.create_task(one(idle.popleft())))
    took, used = time.perf_counter() - began, on.processor_seconds() - used
    await asyncio.gather(*running)
    await on.settle()
    said = [exchange for table in tables for exchange in table.said]
    moves = [exchange for table in tables for exchange in table.moves if exchange.latency]
    made = [move.id for move in moves if not _turned_away(move)]
    busy = sum("busy" in exchange.private for exchange in said)
    for table in tables:
        table.said, table.moves = [], []
    refused = sum(_turned_away(move) and "busy" not in move.private for move in moves)
    return Run(
        len(running) / took, [milliseconds(exchange) for exchange in said], made, busy, refused, used / took
    )


def _turned_away(move: Exchange) -> bool:
    """A refusal is a private message of plain words. The Narrator's private list is not one."""
    return (
        any(m.only_for and ("busy" in m.content or not m.embeds) for m in move.messages) and not move.public
    )


async def steady() -> None:
    async with stage() as on:
        run = await drive(on, await seeding.club(on, GAMES), rate=100, seconds=60)
        await on.process.kill()
        async with seeding.engine_of(on) as engine:
            saved = await engine.database.read(select(log.c.interaction_id).union(select(rolls.c.id)))
    lost = set(run.made) - {row[0] for row in saved}
    print(f"Steady, over {GAMES:,} games: {run}; {len(lost)} of {len(run.made):,} lost after kill -9")
    print("  (target: p99 under 150 ms, none over 1 s, none lost)")


async def highest() -> None:
    await _ramp("SQLite", None)
    if not POSTGRES:
        print("PostgreSQL: not measured, as TEST_POSTGRES_URL names no server")
        return
    with postgres_database() as url:
        await _ramp("PostgreSQL", url)


async def _ramp(name: str, database_url: str | None) -> None:
    async with stage(database_url) as on:
        tables, rate = await seeding.club(on, GAMES), 75
        while True:
            run = await drive(on, tables, rate, seconds=20)
            print(f"{name}: {run}")
            if run.busy or percentile(run.times, 0.99) >= 250:
                break
            rate += 25
        highest = rate - 25 if rate > 75 else "below 75"
        print(f"{name}: highest with p99 under 250 ms: {highest} moves/s (target 150)")
        print(f"{name}, overloaded: {await drive(on, tables, 2 * rate, seconds=10)}")
