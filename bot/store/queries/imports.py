"""What imports have added in the last day, by which they are held to a quota."""

import zlib
from collections.abc import Mapping
from typing import Literal

from sqlalchemy import func, select

from bot.store.database import Database
from bot.store.schema import DAY, imports

Spender = Literal["user", "server"]

_GROUPS = 2**20


class ImportStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._keep = database.upsert(imports, "size")

    async def claim(
        self,
        table_id: int,
        user_id: int,
        guild_id: int | None,
        at: int,
        size: int,
        most: Mapping[Spender, int],
    ) -> Spender | None:
        """Sets an import's size, or else forgets the import and says whose quota it would have passed.

        It forgets in the same transaction, so that of two imports with room for one, one goes on.
        """
        group = zlib.crc32(str(user_id).encode()) % _GROUPS
        row = {
            "table_id": table_id,
            "user_group": group,
            "guild_id": guild_id,
            "started_at": at,
            "size": size,
        }
        recent = select(func.sum(imports.c.size)).where(imports.c.started_at > at - DAY)
        queries = {"user": recent.where(imports.c.user_group == group)}
        if guild_id is not None:
            queries["server"] = recent.where(imports.c.guild_id == guild_id)
        async with self._database.transaction() as connection:
            if not self._database.is_sqlite:  # Or simultaneous claims would not see each other.
                await connection.exec_driver_sql("LOCK TABLE imports IN EXCLUSIVE MODE")
            await connection.execute(self._keep, row)
            for spender, limit in most.items():
                if spender in queries and (await connection.scalar(queries[spender]) or 0) > limit:
                    await connection.execute(imports.delete().filter_by(table_id=table_id))
                    return spender
        return None

    async def forget(self, table_id: int) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(imports.delete().filter_by(table_id=table_id))

    async def purge(self, now: int) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(imports.delete().where(imports.c.started_at <= now - DAY))
