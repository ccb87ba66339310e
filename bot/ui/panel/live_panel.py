"""Keeps a table's one panel on its newest version, with its records above it."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from bot.engine.engine import Engine
from bot.engine.table import Table
from bot.language import speaking, tr
from bot.store.errors import StorageError
from bot.ui.message.screen import Screen
from bot.ui.outgoing.channel import Channel
from bot.ui.outgoing.delivery import PATIENCE, Delivery, Posted
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES
from bot.ui.panel import refused
from bot.ui.panel.controls import with_controls
from bot.ui.panel.presenter import Presenter, Record
from bot.ui.panel.prompts import Prompts
from bot.ui.panel.side_thread import StatusLines

log = logging.getLogger(__name__)

_MOST_UNSENT = 20
_MOST_REPLACED = 4


class Position(Enum):
    """Where the panel should be once it is redrawn."""

    USUAL = auto()
    """At the bottom, unless it is one that stays put."""
    BOTTOM = auto()
    BOTTOM_IF_OUT_OF_SIGHT = auto()
    """At the bottom if whoever pressed would otherwise have to look for it."""
    UNMOVED = auto()
    """Where it is, with no new message unless there are records to show."""


class LivePanel:
    """What a table's channel shows, as far as this process knows, and what it has yet to show."""

    def __init__(self, engine: Engine, presenter: Presenter, table: Table[Any]) -> None:
        self._engine, self._presenter = engine, presenter
        self.newest = table
        self.result = ""
        """What the newest public move came to, in a line."""
        self._message = Posted(table.panel_id) if table.panel_id else None
        self._stays_put = presenter.panel(table).stays_put
        self._version_shown = -1
        self._drawn_over: Table[Any] | None = None
        """What `draw_over` last drew, so that calls which queue behind a slow one share an edit."""
        self._unsent: list[Record] = []
        """Records, a message each. Those that Discord fails to take wait here for the next redraw."""
        self._replaced: list[Posted] = []
        """Old panels and status lines that have yet to be deleted."""
        self.prompts, self.status_lines = Prompts(), StatusLines()
        self._lock, self._drawing_over = asyncio.Lock(), asyncio.Lock()
        self._bringing_records = 0
        """How many calls of `show` with records to send are under way, or waiting their turn."""

    async def show(
        self,
        delivery: Delivery,
        position: Position,
        records: Sequence[Record] = (),
        summoned: frozenset[int] = frozenset(),
    ) -> None:
        """Calls take turns, and each draws the newest version, so that simultaneous moves share a redraw."""
        if self._lock.locked():
            delivery.acknowledge_press()
        brings_records = bool(records) and not delivery.muted
        self._bringing_records += brings_records
        try:
            async with self._lock:
                await self._take_turn(delivery, position, records, summoned)
        finally:
            self._bringing_records -= brings_records
        # No later move needs to wait for these.
        await self._delete_replaced(delivery)
        await self.prompts.close_answered(delivery, self.newest)

    def discard(self, messages: Sequence[Posted]) -> None:
        """They are deleted after the next redraw."""
        self._replaced = [*self._replaced, *messages][-_MOST_REPLACED:]

    async def draw_over(self, channel: Channel, *, wiping: bool = False) -> None:
        """Edits the panel where it stands. `wiping` first forgets all text from earlier versions.

        No move waits for the edit. It may therefore land on top of a move's, and is then made again.
        """
        async with self._lock:
            message = self._message
            if wiping:
                self.result, self._unsent, self.prompts, self._drawn_over = "", [], Prompts(), None
        async with self._drawing_over, asyncio.timeout(PATIENCE):
            while message and await self._is_behind(message):
                table = self.newest
                with speaking(table.body.language):
                    await channel.edit(message.id, self._drawn()[0])
                self._drawn_over = table

    async def _is_behind(self, message: Posted) -> bool:
        async with self._lock:
            return message is self._message and self._drawn_over is not self.newest

    async def _take_turn(
        self, delivery: Delivery, position: Position, records: Sequence[Record], summoned: frozenset[int]
    ) -> None:
        earlier = self._unsent[-_MOST_UNSENT:]
        # A pause comes first.
        self._unsent = [*records, *earlier] if delivery.unnamed else [*earlier, *records]
        # Only a new message notifies anyone.
        move_down = (
            summoned
            or position is Position.BOTTOM
            or (position is Position.BOTTOM_IF_OUT_OF_SIGHT and self._is_lost(delivery))
        )
        try:
            if position is Position.UNMOVED or delivery.muted:
                await self._edit(delivery, self._drawn()[0])
                if records and not delivery.muted:
                    await self._send_records(delivery)
            elif records and self._bringing_records > 1 and not move_down:
                await self._send_records(delivery)  # The last in the queue draws the panel.
            elif self._version_shown < self.newest.version or self._unsent or move_down:
                await self._redraw(delivery, summoned, bool(move_down))
        except DISCORD_FAILURES as error:
            if not delivery.unnamed:
                raise
            if any(record.unnamed for record in self._unsent):
                # Left here, they would go out under somebody's name.
                self._unsent = [record for record in self._unsent if not record.unnamed]
                raise
            log.warning("Table %d: an announcement went out without its panel: %r", self.newest.id, error)

    def _is_lost(self, delivery: Delivery) -> bool:
        pressed = self._message and delivery.source_id == self._message.id
        return not (pressed or delivery.is_last(self._message) or self._stays_put or delivery.from_private)

    def _drawn(self, summoned: frozenset[int] = frozenset()) -> tuple[Screen, bool]:
        """The newest panel, and whether it stays put."""
        panel = self._presenter.panel(self.newest)
        screen = with_controls(self._presenter, self.newest, panel)
        mentions = "".join(f"<@{user}> " for user in sorted(summoned))
        text = f"{self.result}\n{mentions}{screen.text}".lstrip()
        return replace(screen, text=text, ping=summoned, may_be_shortened=True), panel.stays_put

    async def _redraw(self, delivery: Delivery, summoned: frozenset[int], move_down: bool) -> None:
        version, (screen, stays_put) = self.newest.version, self._drawn(summoned)
        in_sight = delivery.is_last(self._message) and not (self._unsent or delivery.owes_message)
        stays = (in_sight or (self._stays_put and stays_put)) and not move_down
        if not (stays and await self._edit_and_send_records(delivery, screen)):
            await self._turn_into_record(delivery)
            await self._send_records(delivery)
            await self._send_panel(delivery, screen)
        self._version_shown, self._stays_put = version, stays_put

    async def _edit(self, delivery: Delivery, screen: Screen) -> bool:
        """Edits the panel, unless it is gone."""
        if self._message is None:
            return False
        return self._version_shown >= self.newest.version or await delivery.edit(self._message, screen)

    async def _edit_and_send_records(self, delivery: Delivery, screen: Screen) -> bool:
        if not self._unsent:
            return await self._edit(delivery, screen)
        editing = asyncio.create_task(self._edit(delivery, screen))
        try:
            await self._send_records(delivery)
        finally:
            edited = await editing
        return edited

    async def _turn_into_record(self, delivery: Delivery) -> None:
        """With no chat below it, the pressed panel becomes the first record, which saves two requests."""
        old, record = self._message, next(iter(self._unsent), None)
        if not (old and record and delivery.holds(old) and delivery.is_last(old)):
            return
        if record.screen.ping or record.narrates or self._drawing_over.locked():
            return
        # Forgotten first, or after a crash the record would be taken for the panel, and drawn over.
        if await self._remember(None) and await delivery.edit(old, record.screen):
            self._message, self._version_shown = None, -1
            self.prompts.watch(replace(old, channel_id=delivery.channel_id), self._unsent.pop(0))

    async def _send_records(self, delivery: Delivery) -> None:
        await refused.send_records(self._unsent, delivery, self.prompts)

    async def _send_panel(self, delivery: Delivery, screen: Screen) -> None:
        if self._unsent:
            more = tr("There is more than I can post here at once. `/table show` brings the rest.")
            screen = replace(screen, text=f"{screen.text}\n-# {more}")
        new = await refused.send_panel(screen, delivery)
        if self._message:
            self.discard([self._message])
        self._message = new
        await self._remember(new.id)

    async def _delete_replaced(self, delivery: Delivery) -> None:
        replaced, self._replaced = self._replaced, []
        for message in replaced:
            await delivery.delete(message)
        self._replaced += [message for message in replaced if not message.gone]

    async def _remember(self, message_id: int | None) -> bool:
        try:
            await self._engine.set_panel(self.newest.id, message_id)
        except StorageError as error:  # This object still knows, so it matters only after a restart.
            log.warning("Table %d: could not save which message is its panel: %s", self.newest.id, error)
            return False
        return True
