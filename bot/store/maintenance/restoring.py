"""What a restore must not bring back as it was. It all happens inside the restore's transaction."""

from collections.abc import Callable, Sequence

from sqlalchemy import func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.codec import Codec
from bot.store.connect import is_sqlite
from bot.store.queries.facts import ERASING_FROM_COPIES, UPSERT_FACT
from bot.store.queries.story.threads import JOINED
from bot.store.queries.tables import PLAYING, LogRow, TableRow
from bot.store.schema import facts, log, tables
from bot.store.story_schema import threads, writers

Reseed = Callable[[TableRow, int | None], tuple[TableRow, LogRow] | None]
"""Takes a running game, unsealed, and its log's last version. Gives the game with a new seed and the entry
that says so, or `None` to leave it as it is."""


async def withdraw_consent(connection: AsyncConnection) -> None:
    """A yes may have been taken back since the backup. A no is safe to keep.

    So may a lead's yes to reading a private thread or another channel. What was read there stays in the book.
    """
    await connection.execute(writers.update().where(writers.c.keep).values(keep=None))
    confirmed = threads.update().filter_by(status=JOINED, confirmed=True)
    await connection.execute(confirmed.values(status="written_in", unread_before=None))


async def reseed_running_games(connection: AsyncConnection, codec: Codec, reseed: Reseed) -> None:
    """A game may have ended since the backup, and shown its seed."""
    for table_id in (await connection.scalars(select(tables.c.id).filter_by(status=PLAYING))).all():
        row = TableRow(*(await connection.execute(select(tables).filter_by(id=table_id))).one())
        row.body, row.state = codec.unseal_or_empty(row.body), codec.unseal_or_empty(row.state)
        logged = await connection.scalar(select(func.max(log.c.version)).filter_by(table_id=table_id))
        if reseeded := reseed(row, logged):
            row, entry = reseeded
            sealed = {"body": codec.seal(row.body), "state": codec.seal(row.state)}
            await connection.execute(tables.update().filter_by(id=table_id), vars(row) | sealed)
            await connection.execute(
                log.insert(), vars(entry) | {"table_id": table_id, "body": codec.seal(entry.body)}
            )


async def erasures_pending_in_copies(connection: AsyncConnection) -> Sequence[str]:
    """The notes of erasures that have yet to reach the copies beside a SQLite file."""
    return (
        await connection.scalars(select(facts.c.name).where(facts.c.name.startswith(ERASING_FROM_COPIES)))
    ).all()


async def keep_erasures_pending(connection: AsyncConnection, notes: Sequence[str]) -> None:
    """The copies stay beside a file that is restored over. PostgreSQL has none."""
    if not is_sqlite(connection):
        await connection.execute(facts.delete().where(facts.c.name.startswith(ERASING_FROM_COPIES)))
        return
    for name in notes:
        await connection.execute(text(UPSERT_FACT), {"name": name, "value": ""})
