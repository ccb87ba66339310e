"""SQLAlchemy engines, set up for each kind of database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, Connection, NullPool, event
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.errors import Unusable, translated
from bot.store.url import file_of

POSTGRES_CONNECTIONS = 8

_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


def connect(url: URL) -> AsyncEngine:
    if not file_of(url):
        return _postgres(url, pool_size=POSTGRES_CONNECTIONS, max_overflow=0, pool_pre_ping=True)
    engine = create_async_engine(
        url,
        pool_size=1,
        max_overflow=0,
        pool_reset_on_return=None,
        hide_parameters=True,
        # The driver sends BEGIN IMMEDIATE along with a transaction's first write, which saves
        # a hand-off to aiosqlite's thread.
        connect_args={"isolation_level": "IMMEDIATE", "timeout": 15},
    )
    event.listen(engine.sync_engine, "connect", _set_pragmas)
    return engine


@asynccontextmanager
async def maintenance(url: URL) -> AsyncIterator[AsyncConnection]:
    """A connection of its own, on which each statement commits unless it is inside `atomic`.

    SQLite's foreign keys are off: with them on, rebuilding a table deletes its children.
    """
    options: dict[str, Any] = {"poolclass": NullPool, "isolation_level": "AUTOCOMMIT"}
    if file_of(url):
        engine = create_async_engine(url, hide_parameters=True, connect_args={"timeout": 15}, **options)
    else:
        engine = _postgres(url, **options)
    try:
        with translated():
            async with engine.connect() as connection:
                yield connection
    finally:
        await engine.dispose()


@asynccontextmanager
async def atomic(connection: AsyncConnection, *, reading: bool = False) -> AsyncIterator[None]:
    """One transaction on a `maintenance` connection. A reading one sees one moment, and blocks nobody."""
    if is_sqlite(connection):
        await connection.exec_driver_sql("BEGIN" if reading else "BEGIN IMMEDIATE")
    else:
        await connection.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ" if reading else "BEGIN")
    try:
        yield
    except BaseException:
        # A full disk or a lost connection has ended the transaction already.
        with suppress(SQLAlchemyError):
            await connection.exec_driver_sql("ROLLBACK")
        raise
    await connection.exec_driver_sql("COMMIT")


def is_sqlite(connection: Connection | AsyncConnection) -> bool:
    return connection.dialect.name == "sqlite"


def _postgres(url: URL, **options: Any) -> AsyncEngine:
    if find_spec("asyncpg") is None:
        raise Unusable(
            "PostgreSQL needs the `postgres` extra. Install again with it: pip install '.[postgres]'"
        )
    return create_async_engine(url, hide_parameters=True, connect_args={"timeout": 10}, **options)


def _set_pragmas(connection: Any, _record: Any) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
