"""Walking every row of a database, whichever release's schema it has."""

from collections.abc import AsyncIterator
from typing import Any

from sqlalchemy import LargeBinary, MetaData, Table, cast, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.schema import metadata
from bot.store.story_schema import rows_at_once

_BATCH = 500


async def stored_tables(connection: AsyncConnection) -> list[Table]:
    """Ours, as the database has them, parents first."""
    found = MetaData()
    await connection.run_sync(found.reflect, only=lambda name, _: name in metadata.tables)
    return found.sorted_tables


def sealed_columns(table: Table) -> list[str]:
    """Bytes are only ever stored through the codec."""
    return [column.name for column in table.columns if isinstance(column.type, LargeBinary)]


async def batches(connection: AsyncConnection, table: Table) -> AsyncIterator[list[dict[str, Any]]]:
    key = list(table.primary_key)
    sealed = sealed_columns(table)
    columns = [cast(c, LargeBinary).label(c.name) if c.name in sealed else c for c in table.columns]
    query = first = select(*columns).order_by(*key).limit(rows_at_once(table, _BATCH))
    while rows := (await connection.execute(query)).mappings().all():
        yield [dict(row) for row in rows]
        last = tuple_(*(rows[-1][column.name] for column in key), types=[column.type for column in key])
        query = first.where(tuple_(*key) > last)
