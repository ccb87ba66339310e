"""One update of a channel: its waiting records go out, and its panel is edited or replaced."""

import asyncio
import logging
from dataclasses import dataclass, field, replace
from typing import Any

from bot.engine.engine import Engine
from bot.engine.table import Table
from bot.store.errors import StorageError
from bot.ui.failures import DISCORD_FAILURES, is_about_content
from bot.ui.frame import framed
from bot.ui.outlet import Outlet
from bot.ui.paging import messages
from bot.ui.presenter import Presenter
from bot.ui.screen import Screen

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Board:
    """What a table's channel shows, as far as this process knows, and what it has yet to show."""

    newest: Table[Any]
    panel_id: int | None
    stays_put: bool
    version: int = -1
    """The version on the panel."""
    unsent: list[Screen] = field(default_factory=list)
    """Records, a message each. Those that Discord fails to take wait here for the next redraw."""
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def outdated(self) -> bool:
        return self.version < self.newest.version


class Redraw:
    """Made and used while the board's lock is held."""

    def __init__(
        self, engine: Engine, presenter: Presenter, board: Board, outlet: Outlet, summoned: frozenset[int]
    ) -> None:
        self._engine, self._presenter, self._board, self._outlet = engine, presenter, board, outlet
        self._summoned = summoned
        self._table = board.newest
        self._panel = presenter.panel(self._table)
        self._screen = framed(presenter, self._table, self._panel)

    @property
    def may_stay(self) -> bool:
        """Whether the panel belongs where it is, or nothing need come after it."""
        board, outlet = self._board, self._outlet
        more_to_say = board.unsent or self._summoned or outlet.owes_message
        return (board.stays_put and self._panel.stays_put) or (
            outlet.is_last(board.panel_id) and not more_to_say
        )

    async def in_place(self) -> bool:
        """Edits the panel, unless it is gone."""
        board, outlet = self._board, self._outlet
        if not board.panel_id:
            return False
        if not outlet.holds(board.panel_id):  # The records are the reply, so they come first.
            await self._send_records()
        if board.version < self._table.version and not await outlet.edit(board.panel_id, self._screen):
            return False
        self._drawn()
        await self._send_records()
        if self._summoned:
            await outlet.send(self._pinging(Screen(self._panel.gist)))
        return True

    async def at_bottom(self, before: Table[Any]) -> None:
        """Sends a new panel, and shrinks the old one to a line about `before`."""
        old, trace = self._board.panel_id, Screen(f"-# {self._presenter.trace(before)}")
        # The token can edit the pressed message only as its first response.
        if old and self._outlet.holds(old) and await self._retire(old, trace):
            old = None
        await self._send_records()
        for part in messages(self._pinging(self._screen)):
            self._board.panel_id = await self._outlet.send(part)
        self._drawn()
        await self._remember(self._board.panel_id)
        if old:
            await self._outlet.edit(old, trace)

    async def _retire(self, old: int, trace: Screen) -> bool:
        """With no chat below it, the old panel becomes the first record rather than a trace."""
        board = self._board
        as_record = bool(board.unsent) and not board.unsent[0].ping and self._outlet.is_last(old)
        # Forgotten first, or after a crash the record would be taken for the panel, and drawn over.
        as_record = as_record and await self._remember(None)
        if not await self._outlet.edit(old, board.unsent[0] if as_record else trace):
            return False
        board.panel_id, board.version = None, -1
        if as_record:
            del board.unsent[0]
        return True

    async def _send_records(self) -> None:
        unsent = self._board.unsent
        while unsent:
            record = unsent.pop(0)
            try:
                await self._outlet.send(record)
            except DISCORD_FAILURES as error:
                if not is_about_content(error):
                    unsent.insert(0, record)
                    raise
                log.error("Table %d: Discord refused a record: %s", self._table.id, error)

    async def _remember(self, panel_id: int | None) -> bool:
        try:
            await self._engine.set_panel(self._table.id, panel_id)
        except StorageError as error:  # The board knows, so it matters only after a restart.
            log.warning("Table %d: could not save which message is its panel: %s", self._table.id, error)
            return False
        return True

    def _drawn(self) -> None:
        self._board.version, self._board.stays_put = self._table.version, self._panel.stays_put

    def _pinging(self, screen: Screen) -> Screen:
        mentions = "".join(f"<@{user}> " for user in sorted(self._summoned))
        return replace(screen, text=mentions + screen.text, ping=self._summoned)
