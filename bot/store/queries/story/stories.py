"""How far each table's story has been read, and which tables a channel's messages may belong to."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Executable, Table, func, null, select, union_all

from bot.store.database import Database
from bot.store.queries.story.passages import LAST_ID
from bot.store.queries.story.threads import JOINED
from bot.store.queries.tables import ENDED, IN_USE
from bot.store.schema import tables
from bot.store.story_schema import stories, threads, writers

_BATCH_CHANNELS = 500


@dataclass(frozen=True)
class StoryRow:
    """`story_schema.py` says what each of these holds."""

    proxies_from: int = 0
    prose_in_log: bool = False


class Feed(NamedTuple):
    """One of the channels that a table's story is read from: its own, or a side thread."""

    table_id: int
    thread_id: int | None = None


class Progress(NamedTuple):
    """How far a feed has been read."""

    read_to: int = 0
    unread_before: int | None = None
    joined: int = 0


class TableLocation(NamedTuple):
    """A table, in its own channel or in one of its side threads."""

    id: int
    guild_id: int | None
    ended: bool
    updated_at: int
    channel_id: int
    thread_id: int | None
    read_to: int

    @property
    def feed(self) -> Feed:
        return Feed(self.id, self.thread_id)


_TABLES = select(tables.c.id, tables.c.guild_id, tables.c.status == ENDED, tables.c.updated_at).where(
    tables.c.status.in_(IN_USE)
)
_IS_READ = threads.c.status == JOINED
_HAS_YES = select(writers.c.user_id).where(writers.c.table_id == tables.c.id, writers.c.keep).exists()
_READ_TO = func.coalesce(stories.c.read_to, 0)
_AT_HOME = _TABLES.add_columns(tables.c.channel_id, null(), _READ_TO).outerjoin_from(tables, stories)
_IN_THREADS = (
    _TABLES.add_columns(threads.c.thread_id.label("channel_id"), threads.c.thread_id, threads.c.read_to)
    .join_from(tables, threads)
    .where(_IS_READ)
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

    async def progress(self, feed: Feed) -> Progress:
        part, key = _row_of(feed)
        query = select(*(part.c[name] for name in Progress._fields if name in part.c)).filter_by(**key)
        return next((Progress(*row) for row in await self._database.read(query)), Progress())

    async def side_threads(self, table_id: int) -> dict[int, Progress]:
        """Those that are read, oldest first."""
        columns = (threads.c[name] for name in ("thread_id", *Progress._fields))
        query = select(*columns).filter_by(table_id=table_id).where(_IS_READ).order_by("thread_id")
        return {row[0]: Progress(*row[1:]) for row in await self._database.read(query)}

    async def set_progress(self, feed: Feed, **values: int | None) -> None:
        if feed.thread_id:
            await self._update(threads.update().filter_by(**_row_of(feed)[1], status=JOINED).values(values))
        else:
            await self.set(feed.table_id, **values)

    async def read_from_start(self, table_id: int) -> None:
        """Owes that of the table's channel and of each of its side threads."""
        await self.set(table_id, unread_before=LAST_ID)
        its_threads = threads.update().filter_by(table_id=table_id).where(_IS_READ)
        await self._update(its_threads.values(unread_before=LAST_ID))

    async def read_back_to(self, feed: Feed, was: int, now: int | None) -> None:
        """Moves `unread_before` on, unless a yes has set it back meanwhile."""
        part, key = _row_of(feed)
        await self._update(part.update().filter_by(**key, unread_before=was).values(unread_before=now))

    async def in_channels(self, channel_ids: Collection[int]) -> list[TableLocation]:
        ids, found = list(channel_ids), []
        for start in range(0, len(ids), _BATCH_CHANNELS):
            some = ids[start : start + _BATCH_CHANNELS]
            found += await self._locations(tables.c.channel_id.in_(some), threads.c.thread_id.in_(some))
        return found

    async def half_read(self) -> list[TableLocation]:
        owed = threads.c.unread_before.is_not(None) & _HAS_YES
        return await self._locations(stories.c.unread_before.is_not(None), owed)

    async def gathering(self) -> list[TableLocation]:
        """Those at which someone has said yes, apart from games that have ended and been read."""
        return await self._locations(
            _HAS_YES & (_READ_TO < LAST_ID), _HAS_YES & (threads.c.read_to < LAST_ID)
        )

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

    async def _locations(self, at_home: Any, in_threads: Any) -> list[TableLocation]:
        both = union_all(_AT_HOME.where(at_home), _IN_THREADS.where(in_threads))
        return sorted(map(TableLocation._make, await self._database.read(both)), key=lambda each: each.id)

    async def _update(self, statement: Executable) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(statement)


def _row_of(feed: Feed) -> tuple[Table, dict[str, Any]]:
    return (threads, feed._asdict()) if feed.thread_id else (stories, {"table_id": feed.table_id})
