"""Decides when to clear deleted words out of the database's files, and retries until that is done.

How it is done differs by database: see `maintenance/vacuum_sqlite.py` and `vacuum_postgres.py`.
"""

import asyncio
import logging
import math
from contextlib import suppress
from typing import Protocol

from bot.store.errors import StorageError

log = logging.getLogger(__name__)

RETRY_AFTER = 2.0
"""Seconds. It doubles with each failure in a row."""
_MAX_RETRY_DELAY = 60.0
_LOG_LEVELS = {0: logging.INFO, 6: logging.WARNING}
"""By the number of failures before this one. A few are usual, while a backup runs or the bot is busy."""


class Vacuum(Protocol):
    """Cleans one database's files. A pending vacuum is marked in the database, to outlast a restart."""

    def delay(self, *, urgent: bool) -> float:
        """Seconds for which a deletion made now should wait to be vacuumed."""

    async def mark_pending(self) -> None: ...

    async def vacuum(self, *, at_start: bool) -> bool:
        """Does the pending vacuum, if any. False means that it has to wait for the next start."""

    def stop(self) -> None:
        """Cuts short any long work that is under way."""


class VacuumScheduler:
    def __init__(self, vacuum: Vacuum) -> None:
        self._vacuum = vacuum
        self._requested = self._marked = self._completed = 0
        self._clean = True
        self._due = math.inf
        self._failures = 0
        self._closing = False
        self._wake = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    async def resume(self) -> None:
        """At the start, when nobody is waiting yet: does what an earlier process left undone."""
        try:
            self._clean = await self._vacuum.vacuum(at_start=True)
        except StorageError as error:
            log.warning(
                "Deleted words may still be in the database's files, so I will keep trying: %s", error
            )
            self.request(urgent=True)

    def request(self, *, urgent: bool) -> None:
        self._requested += 1
        self._due_within(self._vacuum.delay(urgent=urgent))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def wait(self, wait_seconds: float | None) -> bool:
        """Whether the files are clean, after waiting up to so many seconds. Waiting makes the work urgent."""
        if self._task and not self._task.done():
            self._due_within(self._vacuum.delay(urgent=True))
            await asyncio.wait([self._task], timeout=wait_seconds)
        return self._clean and self._completed == self._requested

    async def close(self) -> None:
        self._closing = True
        self._vacuum.stop()
        self._wake.set()
        if self._task:
            await asyncio.wait([self._task])

    async def _run(self) -> None:
        while self._completed < self._requested:
            self._wake.clear()
            await self._attempt()
            if self._closing and not self._wake.is_set():
                return
            if self._completed < self._requested:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._wake.wait(), self._due - _now())
        self._due = math.inf

    async def _attempt(self) -> None:
        requested, is_due = self._requested, self._due <= _now()
        if is_due:
            self._due = math.inf
        try:
            if self._marked < requested:
                await self._vacuum.mark_pending()
                self._marked = requested
            if is_due:
                self._clean = await self._vacuum.vacuum(at_start=False)
                self._completed, self._failures = requested, 0
        except StorageError as error:
            if level := _LOG_LEVELS.get(self._failures):
                log.log(level, "Clearing deleted words out of the database's files has to wait: %s", error)
            pause = min(RETRY_AFTER * 2 ** min(self._failures, 10), _MAX_RETRY_DELAY)
            self._due = min(self._due, _now() + pause)
            self._failures += 1

    def _due_within(self, seconds: float) -> None:
        self._due = min(self._due, _now() + seconds)
        self._wake.set()


def _now() -> float:
    return asyncio.get_running_loop().time()
