"""Keeps each table's one live panel showing its newest version, and leaves records behind it."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

from cachetools import LRUCache

from bot.engine.change import Change
from bot.engine.engine import Engine
from bot.engine.table import Table
from bot.ui import table_words
from bot.ui.failures import DISCORD_FAILURES
from bot.ui.outlet import Outlet
from bot.ui.paging import messages
from bot.ui.presenter import Presenter, Record
from bot.ui.redraw import Board, Redraw
from bot.ui.screen import Screen

if TYPE_CHECKING:
    from bot.ui.call import Call

_BOARDS = 2048
_MOST_UNSENT = 20


class Publisher:
    """Its methods raise one of `DISCORD_FAILURES` if the channel cannot be reached at all."""

    def __init__(self, engine: Engine, presenters: Mapping[str, Presenter]) -> None:
        self._engine = engine
        self._presenters = presenters
        self._boards: LRUCache[int, Board] = LRUCache(_BOARDS)

    async def publish(self, call: "Call", change: Change[Any], *, unnamed: bool = False) -> None:
        """Shows a move. `unnamed` uses ordinary sends, as a reply would show who caused it."""
        records, outlet = self._records(change), Outlet(call, change.table, unnamed=unnamed)
        parts = [part for record in records for part in messages(record.screen)]
        closing = any(record.closes_panel for record in records)
        async with self._turn(call, change.before, change.table) as board:
            board.unsent += parts
            try:
                await self._show(board, outlet, change.before, change.summoned, move_down=closing)
            except DISCORD_FAILURES:
                if unnamed:  # Left for later, they would go out under somebody's name.
                    board.unsent = [part for part in board.unsent if part not in parts]
                raise

    async def bring_down(self, call: "Call", table: Table[Any]) -> None:
        async with self._turn(call, table, table) as board:
            await self._show(board, Outlet(call, table), table, move_down=True)

    async def catch_up(self, call: "Call", table: Table[Any]) -> None:
        """After a stale press: makes sure that the current panel is at hand."""
        outlet = Outlet(call, table)
        async with self._turn(call, table, table) as board:
            at_hand = call.source_id == board.panel_id or outlet.is_last(board.panel_id) or board.stays_put
            await self._show(board, outlet, table, move_down=not (at_hand or call.from_private))

    def _records(self, change: Change[Any]) -> list[Record]:
        presenter = self._presenters[change.table.rules.key]
        records = list(presenter.records(change))
        if announcement := table_words.announcement(presenter, change):
            records.insert(0, Record(Screen(announcement), closes_panel=change.table.ended))
        return records

    @asynccontextmanager
    async def _turn(self, call: "Call", before: Table[Any], table: Table[Any]) -> AsyncIterator[Board]:
        """The first in the queue draws the newest version, which leaves the rest only their records."""
        board = self._boards.get(table.id)
        if board is None:
            stays_put = self._presenters[table.rules.key].panel(before).stays_put
            board = self._boards[table.id] = Board(table, before.panel_id, stays_put)
        if table.version > board.newest.version:
            board.newest = table
        if board.lock.locked() and call.source_id:
            call.reply.acknowledge_soon()
        async with board.lock:
            del board.unsent[:-_MOST_UNSENT]
            yield board

    async def _show(
        self,
        board: Board,
        outlet: Outlet,
        before: Table[Any],
        summoned: frozenset[int] = frozenset(),
        *,
        move_down: bool,
    ) -> None:
        if board.outdated or board.unsent or summoned or move_down:
            redraw = Redraw(self._engine, self._presenters[before.rules.key], board, outlet, summoned)
            if move_down or not (redraw.may_stay and await redraw.in_place()):
                await redraw.at_bottom(before)
