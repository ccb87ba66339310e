"""Reading and writing one Table's rows. Bodies and states are opaque bytes here."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Executable, bindparam, func, select

from bot.store.batching import Write
from bot.store.database import Database
from bot.store.errors import Conflict, StorageError, Unconfirmed
from bot.store.queries.deleting import IMPORTING, NO_CHANNEL
from bot.store.schema import log, seats, tables, undo_states

CONFIRM_AFTER = (0, 1, 2, 4)
"""Seconds before each attempt to settle a commit whose answer was lost. A server restarts in a few."""

PLAYING, ENDED = IN_USE = "playing", "ended"
"""A table with any other status is on its way in or out, and nobody sees it."""

OFFERED = -1
"""The row in `seats` for whoever is being offered one, by which erasure finds their id."""


@dataclass
class TableRow:
    id: int
    game: str
    guild_id: int | None
    channel_id: int
    status: str
    version: int
    format: int
    panel_id: int | None
    updated_at: int
    body: bytes
    state: bytes


@dataclass
class SeatRow:
    seat: int
    user_id: int | None
    awaited_since: int | None
    remind_at: int | None


@dataclass
class LogRow:
    version: int
    interaction_id: int | None
    user_id: int | None
    body: bytes


_BY_ID = select(tables).where(tables.c.id == bindparam("id"))
# A running game comes before the ended ones, as "playing" sorts after "ended".
_BY_CHANNEL = (
    select(tables)
    .where(tables.c.channel_id == bindparam("channel_id"))
    .order_by(tables.c.status.desc(), tables.c.updated_at.desc(), tables.c.id.desc())
    .limit(1)
)
_BATCH_BYTES = 2**20
"""A batch of the log ends with the move that passes this, since an imported move can take megabytes."""


def _stretch(*, newest_first: bool) -> Executable:
    def in_order(version: ColumnElement[int]) -> ColumnElement[int]:
        return version.desc() if newest_first else version

    of_table = log.c.table_id == bindparam("id")
    sizes = (
        select(log.c.version, func.length(log.c.body).label("bytes"))
        .where(of_table, log.c.version.between(bindparam("first"), bindparam("last")))
        .order_by(in_order(log.c.version))
        .limit(bindparam("size"))
        .subquery()
    )
    before = func.sum(sizes.c.bytes).over(order_by=in_order(sizes.c.version)) - sizes.c.bytes
    running = select(sizes.c.version, before.label("before")).subquery()
    return (
        select(log.c.version, log.c.interaction_id, log.c.user_id, log.c.body)
        .where(of_table, log.c.version.in_(select(running.c.version).where(running.c.before < _BATCH_BYTES)))
        .order_by(in_order(log.c.version))
    )


_OLDEST_FIRST, _NEWEST_FIRST = _stretch(newest_first=False), _stretch(newest_first=True)
_LAST_VERSION = 2**31 - 1
_UPDATE = tables.update().where(tables.c.id == bindparam("table_id"))
_APPEND = log.insert()


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._codec = database.codec
        self._keep_seat = database.upsert(seats, "user_id", "awaited_since", "remind_at")
        self._keep_entry = database.upsert(log, "user_id", "body")
        self._keep_state = database.upsert(undo_states, "state")

    async def create(
        self, table: TableRow, seated: Sequence[SeatRow], opening: LogRow, *, imported: bool
    ) -> None:
        saving = tables.update().filter_by(id=table.id, status=IMPORTING) if imported else tables.insert()
        async with self._database.transaction() as connection:
            saved = await connection.execute(saving, vars(table) | self._sealed(table))
            if imported and not saved.rowcount:
                raise StorageError("The game was erased while it was being imported.")
            await connection.execute(self._keep_seat, [vars(s) | {"table_id": table.id} for s in seated])
            await connection.execute(_APPEND, self._logged(table.id, opening))

    async def begin_import(self, table: TableRow) -> None:
        """A row for the game's past to belong to, until `create` puts the game in its channel."""
        await self._database.write([(tables.insert(), vars(table) | NO_CHANNEL | {"status": IMPORTING})])

    async def append(self, table_id: int, entries: Sequence[LogRow]) -> None:
        await self._database.write([(_APPEND, self._logged(table_id, entry)) for entry in entries])

    async def save(
        self,
        table: TableRow,
        seated: Sequence[SeatRow],
        entry: LogRow,
        undo: tuple[int, bytes] | None,
        prose: Sequence[Write] = (),
    ) -> None:
        """One move: the table, the seats that changed, its entry, a (slot, state) to undo to, its prose."""
        changed = {name: getattr(table, name) for name in ("status", "version", "format", "updated_at")}
        key = {"table_id": table.id}
        writes: list[Write] = [
            (_APPEND, self._logged(table.id, entry)),
            (_UPDATE, key | changed | self._sealed(table)),
            *((self._keep_seat, key | vars(seat)) for seat in seated),
            *prose,
        ]
        if undo:
            writes.append((self._keep_state, key | {"slot": undo[0], "state": self._codec.seal(undo[1])}))
        try:
            await self._database.write(writes)
        except Unconfirmed:
            if not await self._confirm(writes, table.id, entry):
                raise

    async def _confirm(self, writes: Sequence[Write], table_id: int, entry: LogRow) -> bool:
        """Saves a move again. Reading would not do: the first commit may still be under way."""
        for pause in CONFIRM_AFTER:
            await asyncio.sleep(pause)
            with suppress(StorageError):
                try:
                    await self._database.write(writes)
                except Conflict:
                    if await self.entries(table_id, entry.version, entry.version) != [entry]:
                        raise
                return True
        return False

    async def rewrite(self, table: TableRow, seated: Sequence[SeatRow], entry: LogRow) -> None:
        """An erasure: like a move, but it also drops every undo state."""
        async with self._database.transaction() as connection:
            await connection.execute(_APPEND, self._logged(table.id, entry))
            await connection.execute(
                tables.update().filter_by(id=table.id), vars(table) | self._sealed(table)
            )
            await connection.execute(self._keep_seat, [vars(s) | {"table_id": table.id} for s in seated])
            await connection.execute(undo_states.delete().filter_by(table_id=table.id))

    async def amend(self, table: TableRow, undo: Mapping[int, bytes]) -> None:
        """Changes a table and its undo states, by slot, with no move. Raises `Conflict` if one was made."""
        unmoved = tables.update().filter_by(id=table.id, version=table.version, status=table.status)
        async with self._database.transaction() as connection:
            saved = await connection.execute(unmoved, {"format": table.format} | self._sealed(table))
            if not saved.rowcount:
                raise Conflict
            await connection.execute(undo_states.delete().filter_by(table_id=table.id))
            for slot, state in undo.items():
                row = {"table_id": table.id, "slot": slot, "state": self._codec.seal(state)}
                await connection.execute(self._keep_state, row)

    async def save_waits(self, table: TableRow, seated: Sequence[SeatRow]) -> bool:
        """Saves a table's body and these seats with no move, unless one has been made since."""
        unmoved = tables.update().filter_by(id=table.id, version=table.version, status=PLAYING)
        changes = {"format": table.format, "body": self._codec.seal(table.body)}
        async with self._database.transaction() as connection:
            saved = (await connection.execute(unmoved, changes)).rowcount > 0
            if saved and seated:
                await connection.execute(self._keep_seat, [vars(s) | {"table_id": table.id} for s in seated])
        return saved

    async def replace_entries(self, table_id: int, pairs: Sequence[tuple[LogRow, LogRow | None]]) -> None:
        """Each row as it was read, with what it becomes. Raises `Conflict` if one has changed since."""
        read = {old.version: old.body for old, _ in pairs}
        present = (
            select(log.c.version, log.c.body).filter_by(table_id=table_id).where(log.c.version.in_(read))
        )
        kept = [self._logged(table_id, new) for _, new in pairs if new]
        gone = [old.version for old, new in pairs if new is None]
        async with self._database.transaction() as connection:
            rows = await connection.execute(present.with_for_update())
            if {row.version: self._codec.unseal_or_empty(row.body) for row in rows} != read:
                raise Conflict
            if kept:
                await connection.execute(self._keep_entry, kept)
            if gone:
                await connection.execute(
                    log.delete().filter_by(table_id=table_id).where(log.c.version.in_(gone))
                )

    async def sitters(self, table_id: int) -> set[int | None]:
        query = select(seats.c.user_id).filter_by(table_id=table_id).where(seats.c.seat != OFFERED)
        return {row.user_id for row in await self._database.read(query)}

    async def mark_ended(self, table_id: int, now: int) -> None:
        """For a table that cannot be read. The ending is in no log, and reveals no seed."""
        async with self._database.transaction() as connection:
            await connection.execute(_UPDATE, {"table_id": table_id, "status": ENDED, "updated_at": now})
            unawaited = seats.update().values(awaited_since=None, remind_at=None)
            await connection.execute(unawaited.filter_by(table_id=table_id))

    async def set_panel(self, table_id: int, panel_id: int | None) -> None:
        await self._database.write([(_UPDATE, {"table_id": table_id, "panel_id": panel_id})])

    async def by_id(self, table_id: int) -> TableRow | None:
        return self._first(await self._database.read_often(_BY_ID, id=table_id))

    async def by_channel(self, channel_id: int) -> TableRow | None:
        """The channel's running game, or else the last that ended there."""
        return self._first(await self._database.read_often(_BY_CHANNEL, channel_id=channel_id))

    async def undo_state(self, table_id: int, slot: int) -> bytes | None:
        query = select(undo_states.c.state).filter_by(table_id=table_id, slot=slot)
        rows = await self._database.read(query)
        return self._codec.unseal_or_empty(rows[0].state) if rows else None

    async def entries(self, table_id: int, first: int = 0, last: int | None = None) -> list[LogRow]:
        return [row async for rows in self.batches(table_id, first, last) for row in rows]

    async def batches(
        self, table_id: int, first: int, last: int | None, *, newest_first: bool = False, size: int = 100
    ) -> AsyncIterator[list[LogRow]]:
        """Each batch is a query of its own, so no transaction stays open while the caller works."""
        query = _NEWEST_FIRST if newest_first else _OLDEST_FIRST
        last = _LAST_VERSION if last is None else min(last, _LAST_VERSION)
        while first <= last:
            rows = await self._database.read_often(query, id=table_id, first=first, last=last, size=size)
            if rows:
                yield [LogRow(row[0], row[1], row[2], self._codec.unseal_or_empty(row[3])) for row in rows]
            if len(rows) < size and sum(len(row[3]) for row in rows) < _BATCH_BYTES:
                return
            first, last = (first, rows[-1][0] - 1) if newest_first else (rows[-1][0] + 1, last)

    async def has_logged(self, interaction_id: int) -> bool:
        query = select(log.c.version).filter_by(interaction_id=interaction_id)
        return bool(await self._database.read(query))

    def _sealed(self, table: TableRow) -> dict[str, Any]:
        return {"body": self._codec.seal(table.body), "state": self._codec.seal(table.state)}

    def _logged(self, table_id: int, entry: LogRow) -> dict[str, Any]:
        return vars(entry) | {"table_id": table_id, "body": self._codec.seal(entry.body)}

    def _first(self, rows: Sequence[Sequence[Any]]) -> TableRow | None:
        if not rows:
            return None
        table = TableRow(*rows[0])
        table.body, table.state = (
            self._codec.unseal_or_empty(table.body),
            self._codec.unseal_or_empty(table.state),
        )
        return table
