"""A stand-in with a bot on it, and the means to time what it answers."""

import asyncio
import statistics
import sys
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from bot.store.url import sqlite_url
from testkit.standin import StandIn

Exchange = Any
FIXED_BOT = (sys.executable, str(Path(__file__).with_name("fixed_bot.py")))


class Stage(StandIn):  # type: ignore[misc]
    def __init__(self, home: Path, database_url: str | None) -> None:
        super().__init__(home, keep_requests=5000, keep_messages=8)
        self.database_url = database_url or str(sqlite_url(home / "bench.db"))
        self._servers = [self.guild() for _ in range(50)]

    def channel(self) -> Any:
        return self._servers[len(self.channels) % len(self._servers)].channel()

    async def start(self, *, fixed: bool = False) -> None:
        self.process = await self.run_bot(self.database_url, **({"program": FIXED_BOT} if fixed else {}))
        await asyncio.sleep(3)  # The library waits two seconds for more servers before it is ready.

    def megabytes(self) -> float:
        """With any child process, such as the one that decodes a picture."""
        return float(psutil.Process(self.process.pid).memory_info().rss / 1e6) + self.child_megabytes()

    def child_megabytes(self) -> float:
        bot, resident = psutil.Process(self.process.pid), 0
        for child in bot.children():
            # Until it has started its own program, a child shows the bot's memory as its own.
            with suppress(psutil.NoSuchProcess):
                resident += child.memory_info().rss if child.cmdline() != bot.cmdline() else 0
        return resident / 1e6

    def database_bytes(self) -> int:
        return sum(file.stat().st_size for file in self.home.glob("bench.db*"))

    def processor_seconds(self) -> float:
        return float(sum(psutil.Process(self.process.pid).cpu_times()[:2]))


@asynccontextmanager
async def stage(database_url: str | None = None) -> AsyncIterator[Stage]:
    # Beside the project, as the system's temporary folder may be in memory, where a sync is free.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as home:
        async with Stage(Path(home).resolve(), database_url) as ready:  # noqa: ASYNC240
            yield ready


def milliseconds(exchange: Exchange) -> float:
    """From the press until its last message. Infinite if Discord would have dropped it."""
    return (
        float("inf")
        if exchange.latency is None
        else 1000 * float(max(exchange.latency, exchange.shown_after))
    )


def percentile(times: Sequence[float], share: float) -> float:
    return sorted(times)[min(int(len(times) * share), len(times) - 1)]


def compare(what: str, ours: Sequence[float], theirs: Sequence[float], target: float) -> None:
    first, second = statistics.median(ours), statistics.median(theirs)
    print(f"{what}: {first:.2f} ms against {second:.2f} ms, {first / second:.2f} times (target {target})")
