"""Which interactions are let in: each only once, not too many from one user, and not too many at once."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

import discord
from cachetools import LRUCache

from bot.games.protocol import Refusal
from bot.language import Plural
from bot.ui.incoming.call import Call

WINDOW = 10

MOST_AT_ONCE = 200
"""A second or two of work at full speed. A longer queue would only make everyone miss the deadline."""

CROWD = 50
MOST_LAG = 0.03
"""Seconds. A slow processor is overloaded long before `MOST_AT_ONCE`, which shows as a lagging event loop.
Interactions that only wait for the database or for Discord cause no lag."""


class RepeatsWaitingJob(Exception):
    """The request repeats one that is waiting, which has taken over its reply."""


class Busy(Refusal):
    """The bot is overloaded."""


class Admission:
    def __init__(self, user_rate_limit: int) -> None:
        self._limit = user_rate_limit
        self._seen: LRUCache[int, None] = LRUCache(4096)
        self._recent: LRUCache[int, deque[float]] = LRUCache(4096)
        self._working: set[Call] = set()

    def is_repeat(self, interaction_id: int) -> bool:
        repeat = interaction_id in self._seen
        self._seen[interaction_id] = None
        return repeat

    async def check_load(self) -> None:
        if self._load() >= CROWD and (await _loop_lag() > MOST_LAG or self._load() >= MOST_AT_ONCE):
            raise Busy("I am too busy just now, so nothing was changed. Try again in a few seconds.")

    def check_rate(self, user_id: int) -> None:
        if not self._limit:
            return
        if sum(call.actor.user_id == user_id for call in self._working) >= self._limit:
            raise Refusal(
                "I am still working on {limit} of your requests, so this one was not made. "
                "Wait for those and try again.",
                limit=self._limit,
            )
        now = discord.utils.utcnow().timestamp()
        times = self._recent.setdefault(user_id, deque(maxlen=self._limit))
        if len(times) == self._limit and 0 <= now - times[0] < WINDOW:
            raise Refusal(
                Plural(
                    "That is more than {n} move in {seconds} seconds, so it was not made. "
                    "Wait a moment and try again.",
                    "That is more than {n} moves in {seconds} seconds, so it was not made. "
                    "Wait a moment and try again.",
                    self._limit,
                ),
                seconds=WINDOW,
            )
        times.append(now)

    @contextmanager
    def working(self, call: Call) -> Iterator[None]:
        """Only admitted interactions count as load. If refusals did, they alone could keep the bot busy."""
        self._working.add(call)
        try:
            yield
        finally:
            self._working.remove(call)

    def _load(self) -> int:
        return sum(not call.is_job for call in self._working)


async def _loop_lag() -> float:
    """How long one pass of the event loop takes. A move needs some dozens."""
    start = time.perf_counter()
    await asyncio.sleep(0)
    return time.perf_counter() - start
