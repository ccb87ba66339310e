"""Reading and writing one Table's rows. Bodies and states are opaque bytes here."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, select

from bot.store.database import Database, Write
from bot.store.errors import Conflict, StorageError, Unconfirmed
from bot.store.schema import log, seats, tables, undo_states

CONFIRM_AFTER = (0, 1, 2, 4)
"""Seconds before each attempt to settle a commit whose answer was lost. A server restarts in a few."""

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
_UPDATE = tables.update().where(tables.c.id == bindparam("table_id"))
_SET_PANEL = tables.update().where(tables.c.id == bindparam("table_id"))
_APPEND = log.insert()


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._codec = database.codec
        self._keep_seat = database.upsert(seats, "user_id", "awaited_since", "remind_at")
        self._keep_state = database.upsert(undo_states, "state")
        self._keep_entry = database.upsert(log, "user_id", "body")

    async def create(self, table: TableRow, seated: Sequence[SeatRow], entries: Sequence[LogRow]) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(tables.insert(), vars(table) | self._sealed(table))
            await connection.execute(self._keep_seat, [vars(s) | {"table_id": table.id} for s in seated])
            await connection.execute(_APPEND, [self._logged(table, entry) for entry in entries])

    async def save(
        self, table: TableRow, seated: Sequence[SeatRow], entry: LogRow, undo: tuple[int, bytes] | None
    ) -> None:
        """One move: the table, the seats that changed, its entry, and a (slot, state) to undo to."""
        changed = {name: getattr(table, name) for name in ("status", "version", "format", "updated_at")}
        key = {"table_id": table.id}
        writes: list[Write] = [
            (_APPEND, self._logged(table, entry)),
            (_UPDATE, key | changed | self._sealed(table)),
            *((self._keep_seat, key | vars(seat)) for seat in seated),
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

    async def rewrite(
        self, table: TableRow, seated: Sequence[SeatRow], entry: LogRow, changed: Sequence[LogRow]
    ) -> None:
        """An erasure: like a move, but it also replaces past entries and drops every undo state."""
        async with self._database.transaction() as connection:
            await connection.execute(_APPEND, self._logged(table, entry))
            await connection.execute(
                tables.update().filter_by(id=table.id), vars(table) | self._sealed(table)
            )
            await connection.execute(self._keep_seat, [vars(s) | {"table_id": table.id} for s in seated])
            await connection.execute(undo_states.delete().filter_by(table_id=table.id))
            if changed:
                await connection.execute(self._keep_entry, [self._logged(table, row) for row in changed])

    async def delete(self, table_id: int) -> None:
        """Its seats, log and undo states go with it."""
        async with self._database.transaction() as connection:
            await connection.execute(tables.delete().filter_by(id=table_id))

    async def set_panel(self, table_id: int, panel_id: int | None) -> None:
        await self._database.write([(_SET_PANEL, {"table_id": table_id, "panel_id": panel_id})])

    async def by_id(self, table_id: int) -> TableRow | None:
        return self._first(await self._database.read_often(_BY_ID, id=table_id))

    async def by_channel(self, channel_id: int) -> TableRow | None:
        """The channel's running game, or else the last that ended there."""
        return self._first(await self._database.read_often(_BY_CHANNEL, channel_id=channel_id))

    async def undo_state(self, table_id: int, slot: int) -> bytes | None:
        query = select(undo_states.c.state).filter_by(table_id=table_id, slot=slot)
        rows = await self._database.read(query)
        return self._codec.unseal(rows[0].state) if rows else None

    async def entries(self, table_id: int, first: int = 0, last: int | None = None) -> list[LogRow]:
        query = select(log).where(log.c.table_id == table_id, log.c.version >= first).order_by(log.c.version)
        if last is not None:
            query = query.where(log.c.version <= last)
        return [
            LogRow(row.version, row.interaction_id, row.user_id, self._codec.unseal(row.body))
            for row in await self._database.read(query)
        ]

    async def has_logged(self, interaction_id: int) -> bool:
        query = select(log.c.version).filter_by(interaction_id=interaction_id)
        return bool(await self._database.read(query))

    def _sealed(self, table: TableRow) -> dict[str, Any]:
        return {"body": self._codec.seal(table.body), "state": self._codec.seal(table.state)}

    def _logged(self, table: TableRow, entry: LogRow) -> dict[str, Any]:
        return vars(entry) | {"table_id": table.id, "body": self._codec.seal(entry.body)}

    def _first(self, rows: Sequence[Sequence[Any]]) -> TableRow | None:
        if not rows:
            return None
        table = TableRow(*rows[0])
        table.body, table.state = self._codec.unseal(table.body), self._codec.unseal(table.state)
        return table
