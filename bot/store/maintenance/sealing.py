"""Keeping a whole database under the first of `encryption_keys`."""

import logging

from sqlalchemy import Table, bindparam
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.codec import PLAIN, Codec
from bot.store.connect import atomic, is_sqlite
from bot.store.errors import StorageError, Unusable
from bot.store.maintenance.rewriting import OLDER_TRANSACTION, Rewrite
from bot.store.maintenance.rows import batches, sealed_columns, stored_tables
from bot.store.queries.facts import SEALED_WITH, get_fact, set_fact

log = logging.getLogger(__name__)

_TRANSACTION_TIMEOUT = 120
"""Seconds to wait for other people's transactions on PostgreSQL."""


async def sealed_with(connection: AsyncConnection) -> frozenset[str]:
    return frozenset((await connection.run_sync(get_fact, SEALED_WITH) or PLAIN).split())


async def check_keys(connection: AsyncConnection, codec: Codec) -> bool:
    """Refuses if a key is missing. Otherwise says whether everything is under the first key."""
    used = await sealed_with(connection)
    if missing := used - codec.reads:
        fault = "encryption_keys is not set" if codec.writes == PLAIN else "it is not among encryption_keys"
        raise Unusable(
            f"The games are encrypted with key {min(missing)}, but {fault}. Nothing was changed. "
            "To change keys, list the new one first and keep the old one after it."
        )
    return used == {codec.writes}


async def reseal(connection: AsyncConnection, codec: Codec) -> None:
    """Safe to interrupt: until the end the database asks for both keys, and the next start carries on."""
    await _record_keys(connection, *await sealed_with(connection), codec.writes)
    tables = [table for table in await stored_tables(connection) if sealed_columns(table)]
    for table in tables:
        await _reseal_table(connection, table, codec)
    await _vacuum(connection, tables)
    await _record_keys(connection, codec.writes)


async def _record_keys(connection: AsyncConnection, *fingerprints: str) -> None:
    async with atomic(connection):
        await connection.run_sync(set_fact, SEALED_WITH, " ".join(sorted(set(fingerprints))))


async def _reseal_table(connection: AsyncConnection, table: Table, codec: Codec) -> None:
    update = table.update().where(*(column == bindparam(f"at_{column.name}") for column in table.primary_key))
    sealed = sealed_columns(table)
    async for rows in batches(connection, table):
        changes = [
            {f"at_{column.name}": row[column.name] for column in table.primary_key}
            | {name: codec.resealed(row[name]) for name in sealed}
            for row in rows
        ]
        async with atomic(connection):
            await connection.execute(update, changes)


async def _vacuum(connection: AsyncConnection, tables: list[Table]) -> None:
    """Rewrites the files, whose free space still holds what the rows used to be."""
    if not is_sqlite(connection):
        await _rewrite(connection, tables)
        return
    await connection.exec_driver_sql("VACUUM")
    if (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar():
        raise StorageError("Another program is reading the database, so it cannot be cleaned. Start again.")


async def _rewrite(connection: AsyncConnection, tables: list[Table]) -> None:
    rewrite = await Rewrite.begin(connection, (table.name for table in tables))
    if not await rewrite.is_possible(connection, 0):
        log.warning("Waiting for an older transaction on the PostgreSQL server to end, to finish sealing.")
        if not await rewrite.is_possible(connection, _TRANSACTION_TIMEOUT):
            raise StorageError(f"{OLDER_TRANSACTION} Then start again, to finish sealing.")
    await rewrite.finish(connection)
