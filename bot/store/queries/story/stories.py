"""How far each table's story has been read, and which tables a channel's messages may belong to."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import func, select

from bot.store.database import Database
from bot.store.queries.story.passages import LAST_ID
from bot.store.queries.tables import ENDED, IN_USE
from bot.store.schema import tables
from bot.store.story_schema import stories, writers

_BATCH_CHANNELS = 500


@dataclass(frozen=True)
class StoryRow:
    """`story_schema.py` says what each of these holds."""

    read_to: int = 0
    unread_before: int | None = None
    proxies_from: int = 0
    prose_in_log: bool = False


class TableLocation(NamedTuple):
    id: int
    guild_id: int | None
    channel_id: int
    ended: bool
    read_to: int
    updated_at: int


_LOCATIONS = (
    select(
        *(tables.c[name] for name in ("id", "guild_id", "channel_id")),
        tables.c.status == ENDED,
        func.coalesce(stories.c.read_to, 0),
        tables.c.updated_at,
    )
    .outerjoin(stories)
    .where(tables.c.status.in_(IN_USE))
    .order_by(tables.c.id)
)


class StoryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, table_id: int) -> StoryRow:
        query = select(*(stories.c[name] for name in vars(StoryRow()))).filter_by(table_id=table_id)
        return next((StoryRow(*row) for row in await self._database.read(query)), StoryRow())

    async def set(self, table_id: int, **values: Any) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(self._database.upsert(stories, *values), {"table_id": table_id} | values)

    async def read_back_to(self, table_id: int, was: int, now: int | None) -> None:
        """Moves `unread_before` on, unless a yes has set it back meanwhile."""
        update = stories.update().filter_by(table_id=table_id, unread_before=was).values(unread_before=now)
        async with self._database.transaction() as connection:
            await connection.execute(update)

    async def in_channels(self, channel_ids: Collection[int]) -> list[TableLocation]:
        ids, found = list(channel_ids), []
        for start in range(0, len(ids), _BATCH_CHANNELS):
            found += await self._locations(tables.c.channel_id.in_(ids[start : start + _BATCH_CHANNELS]))
        return found

    async def half_read(self) -> list[TableLocation]:
        return await self._locations(stories.c.unread_before.is_not(None))

    async def gathering(self) -> list[TableLocation]:
        """Those at which someone has said yes, apart from games that have ended and been read."""
        has_yes = select(writers.c.user_id).where(writers.c.table_id == tables.c.id, writers.c.keep).exists()
        return await self._locations(has_yes & (func.coalesce(stories.c.read_to, 0) < LAST_ID))

    async def played_at(self, channel_id: int, message_id: int, at: int) -> int | None:
        """The finished game that was running in a channel then. A table's id is that of what began it."""
        query = (
            select(tables.c.id)
            .filter_by(channel_id=channel_id, status=ENDED)
            .where(tables.c.id < message_id, tables.c.updated_at >= at)
            .order_by(tables.c.id.desc())
            .limit(1)
        )
        rows = await self._database.read(query)
        return int(rows[0].id) if rows else None

    async def _locations(self, condition: Any) -> list[TableLocation]:
        return [TableLocation._make(row) for row in await self._database.read(_LOCATIONS.where(condition))]
