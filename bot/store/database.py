"""Transactions, and the queue that commits simultaneous moves together."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from sqlalchemy import Executable, Row, Table, make_url
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.codec import Codec
from bot.store.connect import POSTGRES_CONNECTIONS, connect
from bot.store.direct import Direct
from bot.store.errors import Conflict, StorageError, Unconfirmed, translated
from bot.store.opening import opened
from bot.store.sharing import one_at_a_time

Write = tuple[Executable, Mapping[str, Any]]

_CLOSING_SECONDS = 5


@dataclass
class _Job:
    writes: Sequence[Write]
    done: bool = False
    error: Exception | None = None


class Database:
    def __init__(self, url: str, codec: Codec | None = None) -> None:
        self.url = make_url(url)
        self.codec = codec or Codec()
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._engine = connect(self.url)
        self._direct = Direct(self._engine)
        self._most_connections = 1 if self.is_sqlite else POSTGRES_CONNECTIONS
        # A semaphore serves waiters in order, which the pool does not: some would starve.
        self._connections = asyncio.Semaphore(self._most_connections)
        self._committing = asyncio.Lock()
        self._queued: list[_Job] = []
        self._held = AsyncExitStack()

    async def open(self) -> None:
        """Claims, migrates and seals the database, or raises a `StorageError` that says why not."""
        await self._held.enter_async_context(opened(self.url, self.codec))

    async def close(self) -> None:
        # A cancelled task may still be giving its connection back. If the event loop's shutdown
        # cancelled it again meanwhile, it would wait for ever on a thread that has gone.
        async with AsyncExitStack() as all_returned:
            with suppress(TimeoutError):
                async with asyncio.timeout(_CLOSING_SECONDS):
                    for _ in range(self._most_connections):
                        await all_returned.enter_async_context(self._connections)
            await self._engine.dispose()
        with suppress(StorageError):  # If the server has gone, so has our claim on it.
            await self._held.aclose()

    def one_at_a_time(self) -> AbstractAsyncContextManager[object]:
        """For start-up work that processes must take turns at. It is not a transaction."""
        return one_at_a_time(self.url)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """Never await Discord, or another transaction, inside this."""
        committing = False
        try:
            with translated():
                async with self._connections, self._engine.begin() as connection:
                    yield connection
                    committing = True
        except StorageError as error:
            # SQLite says for certain that a commit failed. A server may only have failed to confirm it.
            if committing and not self.is_sqlite:
                raise Unconfirmed(str(error)) from error
            raise

    async def read(self, query: Executable, **parameters: Any) -> Sequence[Row[Any]]:
        with translated():
            async with self._connections, self._engine.begin() as connection:
                return (await connection.execute(query, parameters)).all()

    async def read_often(self, query: Executable, **parameters: Any) -> Sequence[Sequence[Any]]:
        """A quicker `read`, for a query that is built once and gives only numbers, text and bytes."""
        if not self.is_sqlite:
            return await self.read(query, **parameters)
        with translated():
            async with self._connections:
                return await self._direct.read(query, parameters)

    async def write(self, writes: Sequence[Write]) -> None:
        """Commit all of `writes` or none. They must not depend on their order.

        Whoever gets the lock commits everything that queued meanwhile, so that under load many
        moves share one sync of the disk.
        """
        job = _Job(writes)
        self._queued.append(job)
        async with self._committing:
            if not job.done:
                jobs, self._queued = self._queued, []
                await self._commit(jobs)
        if job.error:
            raise job.error

    async def _commit(self, jobs: list[_Job]) -> None:
        rows: dict[Executable, list[Mapping[str, Any]]] = {}
        for job in jobs:
            job.done, job.error = True, Unconfirmed("the commit was interrupted")
            for statement, parameters in job.writes:
                rows.setdefault(statement, []).append(parameters)
        error: Exception | None = None
        try:
            await self._run(rows)
        except (Conflict, StorageError) as failure:
            error = failure
        for job in jobs:
            if isinstance(error, Conflict) and len(jobs) > 1:
                await self._commit([job])  # One job's conflict must not cost the others.
            else:
                job.error = error

    async def _run(self, rows: Mapping[Executable, Sequence[Mapping[str, Any]]]) -> None:
        if self.is_sqlite:
            with translated():
                async with self._connections:
                    await self._direct.commit(rows)
            return
        async with self.transaction() as connection:
            for statement, many in rows.items():
                await connection.execute(statement, many)

    def upsert(self, table: Table, *changing: str) -> Executable:
        """An insert that, where the row is there already, sets only the `changing` columns."""
        insert = import_module(f"sqlalchemy.dialects.{self.url.get_backend_name()}").insert(table)
        changes = {name: insert.excluded[name] for name in changing}
        upsert: Executable = insert.on_conflict_do_update(
            index_elements=list(table.primary_key), set_=changes
        )
        return upsert
