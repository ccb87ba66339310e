"""Which game a message belongs to."""

from sqlalchemy import select

from bot.store.database import Database
from bot.store.queries.tables import ENDED
from bot.store.schema import tables


async def table_played_at(database: Database, channel_id: int, message_id: int, at: int) -> int | None:
    """The finished game that was running in a channel then. A table's id is that of what began it."""
    query = (
        select(tables.c.id)
        .filter_by(channel_id=channel_id, status=ENDED)
        .where(tables.c.id < message_id, tables.c.updated_at >= at)
        .order_by(tables.c.id.desc())
        .limit(1)
    )
    rows = await database.read(query)
    return int(rows[0].id) if rows else None
