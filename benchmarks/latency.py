"""One move at a time, with the two sides of each comparison taking turns."""

import asyncio
import statistics
from random import Random

from benchmarks import seeding
from benchmarks.players import Adventure, Romance
from benchmarks.stage import Exchange, Stage, compare, milliseconds, stage
from bot.games.two_dice.limits import MOST_NOTES

_REST = 0.005
"""Between presses, so that each finds the bot idle."""


async def _couples(on: Stage, count: int, stored: int = 0) -> list[Romance]:
    couples = [Romance(on, Random(n)) for n in range(count)]
    await seeding.seat(on, couples, turns_only=True)
    if stored:
        await seeding.archive(on, stored - count)
    await on.start()
    await seeding.show_panels(on, couples)
    return couples


async def _timed(exchange: Exchange) -> float:
    await exchange.answered()
    await asyncio.sleep(_REST)
    return milliseconds(exchange)


async def _awards(couple: Romance) -> list[float]:
    await _timed(couple.ada.press("Roll Attraction"))
    return [await _timed(couple.ben.press("Give a Bonus die")) for _ in range(3)]


async def award() -> None:
    async with stage() as ours, stage() as theirs:
        couples = await _couples(ours, 200)
        presser = theirs.player("Ben", theirs.channel())
        message = presser.channel.post({"content": "A panel."})
        await theirs.start(fixed=True)
        awards, fixed = [], []
        for couple in couples:
            awards += await _awards(couple)
            fixed += [await _timed(presser.press_id("bonus", message)) for _ in range(3)]
    compare("A Guide's award against a fixed embed", awards, fixed, 5)


async def stored() -> None:
    async with stage() as full, stage() as empty:
        many, few = [], []
        for one, other in zip(await _couples(full, 100, 100_000), await _couples(empty, 100), strict=True):
            many += await _awards(one)
            few += await _awards(other)
    compare("An award with 100,000 games stored against 100", many, few, 1.1)


async def rounds() -> None:
    async with stage() as on:
        long, *short = tables = [Adventure(on, Random(n)) for n in range(41)]
        await seeding.seat(on, tables)
        await seeding.crowd(on, [long], notes=MOST_NOTES)
        await seeding.crowd(on, short[::2])
        await on.start()
        await seeding.show_panels(on, tables)
        await _play_rounds(long, 480)
        late, crowded, small = [], list[float](), list[float]()
        for number, table in enumerate(short):
            await _play_rounds(table, 4)
            (small if number % 2 else crowded).extend(await _play_rounds(table, 1))
            late += await _play_rounds(long, 1)
        assert "Round 521" in (await long.panel()).text
    compare(
        "With 200 characters, a move in Rounds 481 to 520 with 100 notes against Round 5", late, crowded, 1.1
    )
    print(f"A move in Round 5 with 10 characters: {statistics.median(small):.2f} ms")


async def _play_rounds(table: Adventure, count: int) -> list[float]:
    table.moves.clear()
    for _ in range(count * (len(table.party) + 2)):
        await table.move()
        await table.stage.settle()
    return [milliseconds(move) for move in table.moves]
