"""A campaign's large jobs and one user's nuisances, and what they cost the other tables meanwhile."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import cycle

from benchmarks import seeding
from benchmarks.campaign import CHARACTERS, Campaign
from benchmarks.nuisances import Nuisances
from benchmarks.players import Table
from benchmarks.stage import Exchange, Stage, compare, milliseconds, percentile, stage

ROUNDS = 2000
OTHER_GAMES = 50
MOVES_A_SECOND = 10

_PAGES_TIMED = 40
_MOST_SECONDS, _MOST_MEGABYTES = 900, 600
"""Past either, the run is stopped as a failure, so that a fault cannot take the machine with it."""


@dataclass
class Run:
    seconds: float
    added: float
    """Megabytes, at the peak."""
    others: list[float]
    """Milliseconds, for each interaction at another table."""
    busy: int
    """How many of those were turned away."""

    def __str__(self) -> str:
        return (
            f"{self.seconds:.0f} s, {self.added:.0f} MB added (target 150)\n"
            f"  Other tables meanwhile, {len(self.others):,} interactions: median "
            f"{statistics.median(self.others):.0f} ms, p99 {percentile(self.others, 0.99):.0f} ms "
            f"(target 250), {self.busy} told busy"
        )


async def heavy() -> None:
    async with _campaign(ROUNDS // 10) as (on, long, _, file, tables):
        tenth = await _measured(on, tables, _jobs(on, long, file))
    async with _campaign(ROUNDS) as (on, long, short, file, tables):
        await _pages(on, long, short)
        whole = await _measured(on, tables, _jobs(on, long, file))
    print(
        f"Five exports, a book, an import and an erasure of {ROUNDS:,} Rounds, {CHARACTERS} characters and "
        f"{5 * ROUNDS:,} passages ({len(file) / 1e6:.1f} MB gzipped): {whole}"
    )
    growth = whole.seconds / tenth.seconds
    print(f"  Against {tenth.seconds:.1f} s for a tenth of the game: {growth:.1f} times (target 10)")
    async with _campaign(ROUNDS) as (on, long, _, _, tables):
        nuisances = asyncio.create_task(Nuisances(on, long).all_at_once())
        print(f"Five nuisances at once: {await _measured(on, tables, nuisances)}")
        print(*(f"  {line}" for line in nuisances.result()), sep="\n")


@asynccontextmanager
async def _campaign(rounds: int) -> AsyncIterator[tuple[Stage, Campaign, Campaign, bytes, Sequence[Table]]]:
    """A fresh bot with a long game and a short one, the long one's export, and the other tables."""
    async with stage() as on:
        long, short, file = Campaign(on, rounds), Campaign(on, 10), on.home / "game.json.gz"
        async with seeding.engine_of(on) as engine:
            await long.write(engine)
            await short.write(engine)
        exporter = await on.spawn("export", file, "--game", long.channel.id, database_url=on.database_url)
        assert await exporter.exited() == 0, exporter.output
        tables = await seeding.club(on, OTHER_GAMES)
        for table in tables:  # The first pictures load fonts and fill caches, which is no job's doing.
            await table.move()
        yield on, long, short, file.read_bytes(), tables


async def _measured(on: Stage, tables: Sequence[Table], work: Awaitable[object]) -> Run:
    before, began, working = on.megabytes(), time.perf_counter(), asyncio.ensure_future(work)
    async with asyncio.timeout(_MOST_SECONDS):
        peak, said = await asyncio.gather(_peak(on, before, working.done), play(tables, working.done))
        await working
    busy = sum("too busy" in exchange for exchange in said)
    return Run(time.perf_counter() - began, peak - before, [milliseconds(each) for each in said], busy)


async def _pages(on: Stage, long: Campaign, short: Campaign) -> None:
    """The newest page, the first and the second, in turn from each game."""
    times: dict[Campaign, list[float]] = {long: [], short: []}
    for _ in range(_PAGES_TIMED):
        for game, taken in times.items():
            reader = game.party[0]
            newest = await reader.slash("table log")
            first = await reader.press("Start", newest.original)
            second = await reader.press("More", newest.original)
            taken += [1000 * page.latency for page in (newest, first, second)]
    compare(
        f"A page of the log in {long.rounds:,} Rounds against {short.rounds}", times[long], times[short], 2
    )


async def _jobs(on: Stage, game: Campaign, file: bytes) -> None:
    """The import and the erasure are asked for in other servers, and so run beside the game's own jobs.

    The erasure begins first, since it would stop an import of its player's game that was under way.
    """
    *readers, leaver = game.party
    leaver, importer = leaver.at(on.guild().channel()), game.narrator.at(on.guild().channel())
    await leaver.slash("privacy").answered()
    await leaver.press("Delete my data").answered()
    erasing = leaver.press("Delete it all")
    await erasing.answered()
    files = [player.slash("table export") for player in (game.narrator, *readers)]
    files.append(readers[0].slash("table keepsake"))
    importing = importer.slash("table import", file=("game.json.gz", file))

    def unfinished() -> list[Exchange]:
        waiting = [each for each in files if not any(message.files for message in each.messages)]
        if not any("brought to this table" in message.text for message in importer.channel.history()):
            waiting.append(importing)
        return waiting if "Deleted" in erasing else [*waiting, erasing]

    while unfinished():  # noqa: ASYNC110
        await asyncio.sleep(0.1)


async def _peak(on: Stage, before: float, is_over: Callable[[], bool]) -> float:
    peak = 0.0
    while not is_over():
        peak = max(peak, on.megabytes())
        assert peak - before < _MOST_MEGABYTES, f"{peak - before:.0f} MB were added"
        await asyncio.sleep(0.02)
    return peak


async def play(tables: Sequence[Table], is_over: Callable[[], bool]) -> list[Exchange]:
    """Moves are sent on the clock, whether or not the last was answered."""
    for table in tables:
        table.said = []
    made, in_turn = [], cycle(tables)
    while not is_over():
        made.append(asyncio.create_task(next(in_turn).move()))
        await asyncio.sleep(1 / MOVES_A_SECOND)
    await asyncio.gather(*made)
    return [exchange for table in tables for exchange in table.said]
