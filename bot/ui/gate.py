"""Which interactions are let in: each only once, not too many from one user, and not too many at once."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from cachetools import LRUCache

from bot.games.protocol import Refusal

WINDOW = 10

MOST_AT_ONCE = 200
"""A second or two of work at full speed. A longer queue would only make everyone miss the deadline."""

CROWD = 50
MOST_LAG = 0.03
"""Seconds. A slow processor is full long before `MOST_AT_ONCE`, and a crowd on a lagging event loop shows it.
A crowd that only waits for the database or for Discord leaves the loop idle."""

BUSY = "I am too busy just now, so nothing was changed. Try again in a few seconds."


class Gate:
    def __init__(self, user_rate_limit: int) -> None:
        self._limit = user_rate_limit
        self._seen: LRUCache[int, None] = LRUCache(4096)
        self._recent: LRUCache[int, deque[float]] = LRUCache(4096)
        self._inside = 0
        self.on_busy: Callable[[], None] = lambda: None

    def is_repeat(self, interaction_id: int) -> bool:
        repeat = interaction_id in self._seen
        self._seen[interaction_id] = None
        return repeat

    @asynccontextmanager
    async def admitted(self, user_id: int, now: float) -> AsyncIterator[None]:
        """Those who are refused do not count, or their refusals alone could keep the gate shut."""
        if self._inside >= CROWD and (await _loop_lag() > MOST_LAG or self._inside >= MOST_AT_ONCE):
            self.on_busy()
            raise Refusal(BUSY)
        if self._limit:
            self._count(user_id, now)
        self._inside += 1
        try:
            yield
        finally:
            self._inside -= 1

    def _count(self, user_id: int, now: float) -> None:
        times = self._recent.setdefault(user_id, deque(maxlen=self._limit))
        if len(times) == self._limit and 0 <= now - times[0] < WINDOW:
            raise Refusal(
                f"That is more than {self._limit} moves in {WINDOW} seconds, so it was not made. "
                "Wait a moment and try again."
            )
        times.append(now)


async def _loop_lag() -> float:
    """How long one pass of the event loop takes. A move needs some dozens."""
    start = time.perf_counter()
    await asyncio.sleep(0)
    return time.perf_counter() - start
