"""Finding games: an account's, and a server's."""

from collections.abc import AsyncIterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Row, func, select

from bot.store.database import Database
from bot.store.queries.tables import ENDED, IN_USE, OFFERED, PLAYING
from bot.store.schema import log, seats, tables
from bot.store.story_schema import passages, sightings, threads

_BATCH_MOVES = 20
# An imported move has no interaction, and anyone could have written its author.
_NOT_IMPORTED = log.c.interaction_id.is_not(None)


class TableSummary(NamedTuple):
    """What is known of a game without unsealing it."""

    id: int
    game: str
    guild_id: int | None
    channel_id: int
    status: str
    updated_at: int

    @property
    def ended(self) -> bool:
        return self.status == ENDED


_SUMMARIES = select(*(tables.c[name] for name in TableSummary._fields)).where(tables.c.status.in_(IN_USE))
_RUNNING_THEN_NEWEST = (tables.c.status.desc(), tables.c.updated_at.desc(), tables.c.id.desc())


class ListingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def seated_at(self, user_id: int) -> list[TableSummary]:
        """Those that wait on the account come first."""
        query = (
            _SUMMARIES.join(seats)
            .where(seats.c.user_id == user_id, seats.c.seat != OFFERED)
            .group_by(tables.c.id)
            .order_by(func.count(seats.c.awaited_since) == 0, *_RUNNING_THEN_NEWEST)
        )
        return _summaries(await self._database.read(query))

    async def moved_at(self, user_id: int) -> list[TableSummary]:
        moved = select(log.c.table_id).where(log.c.user_id == user_id, _NOT_IMPORTED)
        return _summaries(
            await self._database.read(
                _SUMMARIES.where(tables.c.id.in_(moved)).order_by(*_RUNNING_THEN_NEWEST)
            )
        )

    async def written_at(self, user_id: int) -> list[TableSummary]:
        """An import can bring an account's passages to a game at which it has never sat."""
        written = select(passages.c.table_id).filter_by(user_id=user_id)
        return _summaries(
            await self._database.read(
                _SUMMARIES.where(tables.c.id.in_(written)).order_by(*_RUNNING_THEN_NEWEST)
            )
        )

    async def in_server(self, guild_id: int) -> list[TableSummary]:
        return _summaries(
            await self._database.read(_SUMMARIES.filter_by(guild_id=guild_id).order_by(*_RUNNING_THEN_NEWEST))
        )

    async def last_active(self, guild_id: int) -> dict[int, tuple[int, int]]:
        """For each running game: its last move's time, and the moment of its last other sign of play."""
        latest = [
            select(func.max(moment)).where(moment.table.c.table_id == tables.c.id).scalar_subquery()
            for moment in (sightings.c.seen_to, threads.c.played_to, passages.c.id)
        ]
        query = select(tables.c.id, tables.c.updated_at, *latest).filter_by(guild_id=guild_id, status=PLAYING)
        rows = await self._database.read(query)
        return {
            row.id: (row.updated_at, max(filter(None, tuple[int, ...](row)[2:]), default=0)) for row in rows
        }

    async def moves_by(self, table_id: int, user_id: int) -> AsyncIterator[tuple[int, bytes]]:
        """The account's log entries, newest first, each after the id of its interaction."""
        theirs = (
            select(log.c.version, log.c.interaction_id, log.c.body)
            .filter_by(table_id=table_id, user_id=user_id)
            .where(_NOT_IMPORTED)
        )
        query = newest = theirs.order_by(log.c.version.desc()).limit(_BATCH_MOVES)
        while rows := await self._database.read(query):
            for row in rows:
                yield row.interaction_id, self._database.codec.unseal(row.body)
            query = newest.where(log.c.version < rows[-1].version)


def _summaries(rows: Sequence[Row[Any]]) -> list[TableSummary]:
    return [TableSummary(**row._asdict()) for row in rows]
