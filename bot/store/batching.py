"""The queue that commits simultaneous moves together, so that under load they share one sync of the disk."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Executable

from bot.store.errors import Conflict, StorageError, Unconfirmed

Write = tuple[Executable, Mapping[str, Any]]
Batch = tuple[Executable, list[Mapping[str, Any]]]
"""A statement and its rows, which all have the same columns."""


@dataclass(eq=False)
class _Job:
    writes: Sequence[Write]
    done: bool = False
    error: Exception | None = None


class WriteQueue:
    def __init__(self, run: Callable[[Sequence[Batch]], Awaitable[None]]) -> None:
        self._run = run
        self._committing = asyncio.Lock()
        self._queued: list[_Job] = []

    async def write(self, writes: Sequence[Write]) -> None:
        """Whoever gets the lock commits everything that queued meanwhile."""
        job = _Job(writes)
        self._queued.append(job)
        try:
            async with self._committing:
                if not job.done:
                    jobs, self._queued = self._queued, []
                    await self._commit(jobs)
        finally:
            if job in self._queued:  # Its caller was cancelled while it waited.
                self._queued.remove(job)
        if job.error:
            raise job.error

    async def _commit(self, jobs: list[_Job]) -> None:
        for job in jobs:
            job.done, job.error = True, Unconfirmed("the commit was interrupted")
        error: Exception | None = None
        try:
            await self._run(_batches([write for job in jobs for write in job.writes]))
        except (Conflict, StorageError) as failure:
            error = failure
        for job in jobs:
            if isinstance(error, Conflict) and len(jobs) > 1:
                await self._commit([job])  # One job's conflict must not cost the others.
            else:
                job.error = error


def _batches(writes: Sequence[Write]) -> list[Batch]:
    """A statement is compiled for its first row's columns, so rows with other columns go in another batch."""
    batches: dict[tuple[Executable, frozenset[str]], Batch] = {}
    for statement, row in writes:
        batches.setdefault((statement, frozenset(row)), (statement, []))[1].append(row)
    return list(batches.values())
