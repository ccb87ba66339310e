"""What is stored about one account, across all tables."""

from dataclasses import dataclass

from sqlalchemy import func, select, union

from bot.store.database import Database
from bot.store.schema import log, rolls, seats, tables
from bot.store.tables import OFFERED

_QUICK_TO_VACUUM = 64 * 2**20


@dataclass(frozen=True)
class FreeRoll:
    created_at: int
    guild_id: int | None
    body: bytes


class PeopleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def seated_at(self, user_id: int) -> list[int]:
        """Table ids: those that wait on the account, then running games, then ended ones, newest first."""
        query = (
            select(tables.c.id)
            .join(seats)
            .where(seats.c.user_id == user_id, seats.c.seat != OFFERED)
            .group_by(tables.c.id)
            .order_by(
                func.count(seats.c.awaited_since) == 0, tables.c.status.desc(), tables.c.updated_at.desc()
            )
        )
        return [row.id for row in await self._database.read(query)]

    async def known_at(self, user_id: int) -> list[int]:
        """The ids of all tables that hold the account's id."""
        query = union(*(select(part.c.table_id).filter_by(user_id=user_id) for part in (seats, log)))
        return sorted(row.table_id for row in await self._database.read(query))

    async def free_rolls(self, user_id: int) -> list[FreeRoll]:
        rows = await self._database.read(select(rolls).filter_by(user_id=user_id).order_by(rolls.c.id))
        return [FreeRoll(row.created_at, row.guild_id, self._database.codec.unseal(row.body)) for row in rows]

    async def delete_free_rolls(self, user_id: int) -> int:
        async with self._database.transaction() as connection:
            return (await connection.execute(rolls.delete().filter_by(user_id=user_id))).rowcount

    async def scour(self) -> None:
        """Clears what was just deleted out of SQLite's files. PostgreSQL's autovacuum does its own."""
        if not self._database.is_sqlite:
            return
        async with self._database.transaction() as connection:
            # `secure_delete` zeroes deleted rows, but not copies left where a row once moved within
            # a page. Only a rebuild does, and that holds up every game while it runs.
            size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            if (await connection.exec_driver_sql(size)).scalar_one() <= _QUICK_TO_VACUUM:
                await connection.exec_driver_sql("VACUUM")
            await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
