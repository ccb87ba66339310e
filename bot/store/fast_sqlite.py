"""SQLite's hot path: statements that SQLAlchemy compiles once, run straight on aiosqlite.

Each call to aiosqlite is a hand-off to its thread, which costs more than the statement. Through
SQLAlchemy a read takes four and a move a dozen. Here each takes one.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, cast

import aiosqlite
from sqlalchemy import Executable, event
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncEngine
from sqlalchemy.sql.compiler import SQLCompiler

from bot.store.batching import Batch

Parameters = Mapping[str, Any]


class FastSqlite:
    """Borrows the engine's one connection without checking it out, so its caller must keep others off it."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._known: aiosqlite.Connection | None = None
        event.listen(engine.sync_engine, "close", self._forget)

    async def read(self, query: Executable, parameters: Parameters) -> Sequence[Sequence[Any]]:
        compiled, driver = _compiled(query, ()), await self._driver()
        return list(await driver.execute_fetchall(compiled.string, _values(compiled, parameters)))

    async def commit(self, rows: Sequence[Batch]) -> None:
        """Runs each statement for each of its rows, as one transaction."""
        driver, batches = await self._driver(), []
        for statement, many in rows:
            compiled = _compiled(statement, tuple(many[0]))
            batches.append((compiled.string, [_values(compiled, one) for one in many]))

        def transact(database: sqlite3.Connection) -> None:
            with database:
                for batch in batches:
                    database.executemany(*batch)

        # aiosqlite has no public way to run a function on its thread, so its version is capped.
        await driver._execute(transact, driver._conn)  # type: ignore[no-untyped-call]

    async def _driver(self) -> aiosqlite.Connection:
        if self._known is None:
            async with self._engine.connect() as connection:
                pooled = await connection.get_raw_connection()
                self._known = cast(aiosqlite.Connection, pooled.driver_connection)
        return self._known

    def _forget(self, *_: object) -> None:
        self._known = None


@lru_cache(maxsize=64)
def _compiled(statement: Any, columns: tuple[str, ...]) -> SQLCompiler:
    return cast(SQLCompiler, statement.compile(dialect=sqlite.dialect(), column_keys=list(columns)))


def _values(compiled: SQLCompiler, given: Parameters) -> list[Any]:
    """In the statement's order. It holds its own constants, such as a LIMIT."""
    return [
        given[name] if name in given else compiled.binds[name].value for name in compiled.positiontup or ()
    ]
