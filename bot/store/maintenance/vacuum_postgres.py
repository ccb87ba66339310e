"""Clears dead rows out of PostgreSQL's files. An ordinary vacuum only marks their space as free."""

import logging
import time

from sqlalchemy import URL, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import story_schema  # noqa: F401  Importing it adds its tables to `metadata`.
from bot.store.connect import maintenance
from bot.store.errors import StorageError
from bot.store.maintenance.rewriting import OLDER_TRANSACTION, Rewrite
from bot.store.process_locks import claim_vacuum, is_alone
from bot.store.queries.facts import VACUUM_PENDING, get_fact, mark_vacuum_pending
from bot.store.schema import facts, metadata

log = logging.getLogger(__name__)

ROUTINE_DELAY = 3600.0
"""Seconds for which small deletions collect, to share one rewrite."""
MAX_SIZE_WITHOUT_COOLDOWN = 4 * 2**20
"""Bytes. Tables this small are rewritten too quickly to hold up a move."""
MAX_SIZE_WHILE_RUNNING = 64 * 2**20
"""A rewrite blocks moves, so more than this waits for a start with no other process running."""

_COOLDOWN = 60.0
"""Seconds between rewrites that could be noticed, so that a run of erasures cannot hold up play."""
_LOCK_TIMEOUT = 0.3
"""Seconds to wait for a lock or an older transaction. Moves queue behind a lock that is being waited for."""
_LOCK_TIMEOUT_WHEN_LARGE = 30.0
_SIZE = text("SELECT sum(pg_total_relation_size(name)) FROM unnest(CAST(:tables AS text[])) AS name")


class PostgresVacuum:
    def __init__(self, url: URL) -> None:
        self._url = url
        self._cooldown_ends = 0.0
        self._in_progress: tuple[str, Rewrite] | None = None

    def delay(self, *, urgent: bool) -> float:
        return max(0, self._cooldown_ends - time.monotonic()) if urgent else ROUTINE_DELAY

    def stop(self) -> None:
        """Nothing long is ever under way once the bot has started."""

    async def mark_pending(self) -> None:
        async with maintenance(self._url) as connection:
            await connection.run_sync(mark_vacuum_pending)

    async def vacuum(self, *, at_start: bool) -> bool:
        async with maintenance(self._url) as connection:
            if (mark := await connection.run_sync(get_fact, VACUUM_PENDING)) is None:
                return True
            size = await connection.scalar(_SIZE, {"tables": list(metadata.tables)})
            if size > MAX_SIZE_WHILE_RUNNING and not (at_start and await is_alone(connection)):
                log.info("Deleted words stay in the database's files until I start with no other process.")
                return False
            if at_start:
                log.info("Clearing deleted words out of the database's files. A large one takes a while.")
            elif size > MAX_SIZE_WITHOUT_COOLDOWN:
                self._cooldown_ends = time.monotonic() + _COOLDOWN
            await self._rewrite(
                connection, mark, _LOCK_TIMEOUT_WHEN_LARGE if size > MAX_SIZE_WHILE_RUNNING else _LOCK_TIMEOUT
            )
            # A deletion since has changed the mark, so its own rewrite stays pending.
            await connection.execute(facts.delete().filter_by(name=VACUUM_PENDING, value=mark))
            return True

    async def _rewrite(self, connection: AsyncConnection, mark: str, wait_seconds: float) -> None:
        if not await claim_vacuum(connection):
            raise StorageError("Another process is rewriting the tables.")
        await connection.exec_driver_sql(f"SET lock_timeout = {round(wait_seconds * 1000)}")
        if self._in_progress is None or self._in_progress[0] != mark:
            self._in_progress = mark, await Rewrite.begin(connection, metadata.tables)
        _, rewrite = self._in_progress
        if not await rewrite.is_possible(connection, wait_seconds):
            raise StorageError(OLDER_TRANSACTION)
        await rewrite.finish(connection)
