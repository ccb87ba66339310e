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
_LONGEST_RETRY = 60.0
_LOGGED = {0: logging.INFO, 6: logging.WARNING}
"""By the number of failures before this one. A few are usual, while a backup runs or the bot is busy."""


class Files(Protocol):
    """One database's files. What is owed is stored in the database, so that it outlasts a restart."""

    def delay(self, *, urgent: bool) -> float:
        """Seconds for which a deletion made now should wait to be vacuumed."""

    async def note_owed(self) -> None: ...

    async def vacuum(self, *, at_start: bool) -> bool:
        """Does what is owed, if anything. False means that it has to wait for the next start."""

    def stop(self) -> None:
        """Cuts short any long work that is under way."""


class VacuumScheduler:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._asked = self._noted = self._handled = 0
        self._clean = True
        self._due = math.inf
        self._failures = 0
        self._closing = False
        self._woken = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    async def resume(self) -> None:
        """At the start, when nobody is waiting yet: does what an earlier process left undone."""
        try:
            self._clean = await self._files.vacuum(at_start=True)
        except StorageError as error:
            log.warning(
                "Deleted words may still be in the database's files, so I will keep trying: %s", error
            )
            self.ask(urgent=True)

    def ask(self, *, urgent: bool) -> None:
        self._asked += 1
        self._due_within(self._files.delay(urgent=urgent))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_trying())

    async def finished(self, patience: float | None) -> bool:
        """Whether the files are clean, after waiting up to so many seconds. Waiting makes the work urgent."""
        if self._task and not self._task.done():
            self._due_within(self._files.delay(urgent=True))
            await asyncio.wait([self._task], timeout=patience)
        return self._clean and self._handled == self._asked

    async def close(self) -> None:
        self._closing = True
        self._files.stop()
        self._woken.set()
        if self._task:
            await asyncio.wait([self._task])

    async def _keep_trying(self) -> None:
        while self._handled < self._asked:
            self._woken.clear()
            await self._try()
            if self._closing and not self._woken.is_set():
                return
            if self._handled < self._asked:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), self._due - _now())
        self._due = math.inf

    async def _try(self) -> None:
        asked, is_due = self._asked, self._due <= _now()
        if is_due:
            self._due = math.inf
        try:
            if self._noted < asked:
                await self._files.note_owed()
                self._noted = asked
            if is_due:
                self._clean = await self._files.vacuum(at_start=False)
                self._handled, self._failures = asked, 0
        except StorageError as error:
            if level := _LOGGED.get(self._failures):
                log.log(level, "Clearing deleted words out of the database's files has to wait: %s", error)
            pause = min(RETRY_AFTER * 2 ** min(self._failures, 10), _LONGEST_RETRY)
            self._due = min(self._due, _now() + pause)
            self._failures += 1

    def _due_within(self, seconds: float) -> None:
        self._due = min(self._due, _now() + seconds)
        self._woken.set()


def _now() -> float:
    return asyncio.get_running_loop().time()
