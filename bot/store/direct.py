"""SQLite's hot path: statements that SQLAlchemy compiles once, run straight on aiosqlite.

Each call to aiosqlite is a hand-off to its thread, which costs more than the statement. Through
SQLAlchemy a write takes three and a read four. Here each takes one.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, cast

import aiosqlite
from sqlalchemy import Executable
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.sql.compiler import SQLCompiler

Parameters = Mapping[str, Any]


async def write(connection: AsyncConnection, statement: Executable, many: Sequence[Parameters]) -> None:
    compiled = _compiled(statement, tuple(many[0]))
    await _driver(connection).executemany(compiled.string, [_values(compiled, one) for one in many])


async def read(
    connection: AsyncConnection, query: Executable, parameters: Parameters
) -> Sequence[Sequence[Any]]:
    compiled = _compiled(query, ())
    return list(await _driver(connection).execute_fetchall(compiled.string, _values(compiled, parameters)))


@lru_cache(maxsize=64)
def _compiled(statement: Any, columns: tuple[str, ...]) -> SQLCompiler:
    return cast(SQLCompiler, statement.compile(dialect=sqlite.dialect(), column_keys=list(columns)))


def _values(compiled: SQLCompiler, given: Parameters) -> list[Any]:
    """In the statement's order. It holds its own constants, such as a LIMIT."""
    return [
        given[name] if name in given else compiled.binds[name].value for name in compiled.positiontup or ()
    ]


def _driver(connection: AsyncConnection) -> aiosqlite.Connection:
    assert connection.sync_connection is not None
    return cast(aiosqlite.Connection, connection.sync_connection.connection.driver_connection)
