"""Rewrites PostgreSQL's tables, whose files keep a deleted or replaced row until something overwrites it."""

import asyncio
import time
from collections.abc import Iterable

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.errors import StorageError

OLDER_TRANSACTION = (
    "An older transaction or a replication slot makes PostgreSQL keep rows that were deleted or replaced. "
    "Look in pg_stat_activity and pg_replication_slots, and end it."
)

_RETRY_SECONDS = 0.25
_WAS_REWRITTEN = text(
    "SELECT age(relfrozenxid) < age(CAST(:id AS xid)) FROM pg_class WHERE oid = CAST(:name AS regclass)"
)


class Rewrite:
    """Drops the rows that were dead when it began. After a failure it carries on where it stopped."""

    def __init__(self, transaction: int, tables: Iterable[str]) -> None:
        self._transaction = transaction
        self._left = list(tables)

    @classmethod
    async def begin(cls, connection: AsyncConnection, tables: Iterable[str]) -> "Rewrite":
        return cls(await connection.scalar(text("SELECT CAST(pg_current_xact_id() AS xid)")), tables)

    async def is_possible(self, connection: AsyncConnection, wait_seconds: float) -> bool:
        """While an older transaction is open, even in another database, VACUUM FULL copies dead rows too."""
        deadline = time.monotonic() + wait_seconds
        while not await self._rewritten(connection, "facts"):  # It is tiny, and no move reads it.
            if time.monotonic() >= deadline:
                return False
            await asyncio.sleep(_RETRY_SECONDS)
        return True

    async def finish(self, connection: AsyncConnection) -> None:
        """Each table is locked while it is rewritten."""
        while self._left:
            if not await self._rewritten(connection, self._left[0]):
                raise StorageError(f"PostgreSQL did not rewrite {self._left[0]}. The bot's role must own it.")
            del self._left[0]
        # It has the planner's old samples. PostgreSQL skips it unless the role owns the database.
        await connection.exec_driver_sql("VACUUM FULL pg_catalog.pg_statistic")

    async def _rewritten(self, connection: AsyncConnection, table: str) -> bool:
        """Afterwards the table's `relfrozenxid` names the oldest transaction whose rows were kept."""
        await connection.exec_driver_sql(f'VACUUM FULL "{table}"')
        return bool(await connection.scalar(_WAS_REWRITTEN, {"id": self._transaction, "name": table}))
