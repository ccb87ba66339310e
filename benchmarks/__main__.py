"""`python -m benchmarks [name ...]` runs the named measures, or all of them."""

import asyncio
import gc
import os
import platform
import statistics
import sys
import tempfile
import time
from collections.abc import Callable

from benchmarks import felt, heavy, latency, load, memory, pictures, printing, roller, story

MEASURES: dict[str, Callable[[], None]] = {
    "award": lambda: asyncio.run(latency.award()),
    "felt": lambda: asyncio.run(felt.felt()),
    "roller": roller.main,
    "pictures": pictures.main,
    "stored": lambda: asyncio.run(latency.stored()),
    "rounds": lambda: asyncio.run(latency.rounds()),
    "steady": lambda: asyncio.run(load.steady()),
    "highest": lambda: asyncio.run(load.highest()),
    "memory": lambda: asyncio.run(memory.memory()),
    "story": lambda: asyncio.run(story.story()),
    "print": lambda: asyncio.run(printing.printing()),
    "heavy": lambda: asyncio.run(heavy.heavy()),
}


def sync_milliseconds() -> float:
    times = []
    with tempfile.TemporaryFile(dir=".") as file:
        for _ in range(200):
            os.write(file.fileno(), bytes(4096))
            began = time.perf_counter()
            os.fsync(file.fileno())
            times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(MEASURES):
        sys.exit(f"There is no measure {', '.join(unknown)}. Choose from: {', '.join(MEASURES)}.")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores ({platform.machine()})")
    print(f"The disk syncs 4 KB in {sync_milliseconds():.2f} ms")
    # A full collection in the stand-in would be timed as if the bot had been slow.
    gc.set_threshold(700, 10, 1_000_000)
    for name in names or MEASURES:
        MEASURES[name]()
        gc.collect()


if __name__ == "__main__":
    main(sys.argv[1:])
