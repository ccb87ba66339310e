"""When each game was last used, and when each player was last known to see its channel."""

from collections.abc import Mapping
from contextlib import suppress

from sqlalchemy import bindparam, func, select

from bot.store.batching import Write
from bot.store.database import Database
from bot.store.errors import Conflict
from bot.store.queries.tables import OFFERED
from bot.store.schema import log, seats
from bot.store.story_schema import sightings, stories, threads

_BATCH_TABLES = 500
_SEEN_LATER = (
    sightings.update()
    .where(sightings.c.table_id == bindparam("at_table"), sightings.c.user_id == bindparam("user"))
    .where(sightings.c.seen_to < bindparam("moment"))
    .values(seen_to=bindparam("moment"))
)
_SITS = select(seats).where(seats.c.table_id == bindparam("at_table"), seats.c.user_id == bindparam("user"))
_PLAYED_LATER = (
    threads.update()
    .where(threads.c.table_id == bindparam("at_table"), threads.c.thread_id == bindparam("thread"))
    .where(threads.c.played_to < bindparam("moment"), _SITS.exists())
    .values(played_to=bindparam("moment"))
)


class PresenceStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._add_sighting = database.upsert(sightings, "user_id")
        self._keep_use = database.upsert(stories, "used_at")

    async def note_use(self, times: Mapping[int, int]) -> None:
        """Takes a time for each table."""
        await self._write([(self._keep_use, {"table_id": id_, "used_at": at}) for id_, at in times.items()])

    async def note_seen(self, moments: Mapping[int, Mapping[int, int]]) -> None:
        """Takes a moment for each account at each table, and keeps those of its sitters."""
        ids = [table_id for table_id, seen in moments.items() if seen]
        for start in range(0, len(ids), _BATCH_TABLES):
            query = select(seats.c.table_id, seats.c.user_id).where(
                seats.c.table_id.in_(ids[start : start + _BATCH_TABLES]), seats.c.seat != OFFERED
            )
            writes: list[Write] = []
            for row in await self._database.read(query.distinct()):
                table, user = row.table_id, row.user_id
                if moment := moments[table].get(user):
                    writes.append(
                        (self._add_sighting, {"table_id": table, "user_id": user, "seen_to": moment})
                    )
                    writes.append((_SEEN_LATER, {"at_table": table, "user": user, "moment": moment}))
            await self._write(writes)

    async def note_in_thread(self, table_id: int, thread_id: int, moments: Mapping[int, int]) -> None:
        """Takes a moment for each account, and keeps the last of any sitter's."""
        place = {"at_table": table_id, "thread": thread_id}
        await self._write([(_PLAYED_LATER, place | {"user": u, "moment": at}) for u, at in moments.items()])

    async def seen_to(self, table_id: int) -> dict[int, int]:
        query = select(sightings.c.user_id, sightings.c.seen_to).filter_by(table_id=table_id)
        return {row.user_id: row.seen_to for row in await self._database.read(query)}

    async def last_move(self, table_id: int) -> int:
        """Its interaction's id, which tells when it was made."""
        made = select(log.c.interaction_id).filter_by(table_id=table_id).where(log.c.interaction_id > 0)
        rows = await self._database.read(made.order_by(log.c.version.desc()).limit(1))
        return int(rows[0][0]) if rows else 0

    async def first_move_after(self, table_id: int, version: int, moment: int) -> int | None:
        """The version of the first move that came after both."""
        later = log.c.version > version, log.c.interaction_id > moment
        query = select(func.min(log.c.version)).filter_by(table_id=table_id).where(*later)
        first: int | None = (await self._database.read(query))[0][0]
        return first

    async def _write(self, writes: list[Write]) -> None:
        if writes:
            with suppress(Conflict):  # A game was erased meanwhile. The next use makes up for the others.
                await self._database.write(writes)
