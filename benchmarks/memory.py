"""Resident memory as interactions add up."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable

from benchmarks import seeding
from benchmarks.load import GAMES
from benchmarks.stage import Stage, stage

MARKS = (10_000, 100_000)
_AT_ONCE = 20


async def _at_marks(on: Stage, interact: Callable[[], Awaitable[int]]) -> list[float]:
    count, sizes = 0, []

    async def until(mark: int) -> None:
        nonlocal count
        while count < mark:
            made = await interact()
            count += made

    for mark in MARKS:
        await asyncio.gather(*(until(mark) for _ in range(_AT_ONCE)))
        sizes.append(on.megabytes())
    return sizes


async def memory() -> None:
    async with stage() as on:
        tables = itertools.cycle(await seeding.club(on, GAMES))

        async def move() -> int:
            table = next(tables)
            table.said, table.moves = [], []
            await table.move()
            return len(table.said)

        early, late = await _at_marks(on, move)
    print(f"Memory: {early:.0f} MB after 10,000 interactions, {late:.0f} MB after 100,000")
