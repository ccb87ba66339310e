"""Keeps players' words and ids out of PostgreSQL's planner statistics, where no deletion would reach them."""

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import story_schema  # noqa: F401  Importing it adds its tables to `metadata`.
from bot.store.connect import atomic
from bot.store.schema import metadata

# A fact's name holds an account's id while that account is being erased, and a pen name's number is one.
_STILL_SAMPLED = text("""
    SELECT a.attname, format_type(a.atttypid, a.atttypmod), EXISTS (
        SELECT FROM pg_stats AS s
        WHERE (s.schemaname, s.tablename, s.attname) = (n.nspname, c.relname, a.attname)
    ), c.relname
    FROM pg_attribute AS a
    JOIN pg_class AS c ON c.oid = a.attrelid
    JOIN pg_namespace AS n ON n.oid = c.relnamespace
    WHERE c.relname = ANY(:tables) AND pg_table_is_visible(c.oid) AND a.attstattarget IS DISTINCT FROM 0
    AND (a.atttypid = 'bytea'::regtype OR a.attname = 'user_id'
        OR (c.relname, a.attname) IN (('facts', 'name'), ('book_details', 'number')))
""")


async def stop_sampling(connection: AsyncConnection) -> None:
    """No query filters on a sealed column, and one that filters on an account has an index for it."""
    columns = (await connection.execute(_STILL_SAMPLED, {"tables": list(metadata.tables)})).all()
    for column, kind, has_samples, table in columns:
        alter = f'ALTER TABLE "{table}" ALTER COLUMN "{column}"'
        async with atomic(connection):
            await connection.exec_driver_sql(f"{alter} SET STATISTICS 0")
            if has_samples:  # Short of being a superuser, only a change of type drops them.
                await connection.exec_driver_sql(f"{alter} TYPE {kind}")
