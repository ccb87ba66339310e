"""Keeps each table's one live panel showing its newest version, and leaves records behind it."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.engine.change import Change
from bot.engine.engine import Engine
from bot.engine.locks import Locks
from bot.engine.table import Table
from bot.ui import table_words
from bot.ui.frame import framed
from bot.ui.outlet import DISCORD_FAILURES, Outlet
from bot.ui.paging import messages
from bot.ui.presenter import Presenter, Record
from bot.ui.screen import Screen

if TYPE_CHECKING:
    from bot.ui.call import Call

log = logging.getLogger(__name__)


@dataclass
class _Shown:
    """What the channel shows, as far as this process knows."""

    panel_id: int | None
    version: int = -1
    stays_put: bool = False


@dataclass(frozen=True)
class _News:
    records: Sequence[Record] = ()
    summoned: frozenset[int] = frozenset()
    bring_down: bool = False


class Publisher:
    def __init__(self, engine: Engine, presenters: Mapping[str, Presenter]) -> None:
        self._engine = engine
        self._presenters = presenters
        self._locks = Locks()
        self._newest: WeakValueDictionary[int, Table[Any]] = WeakValueDictionary()
        self._shown: LRUCache[int, _Shown] = LRUCache(4096)

    async def publish(self, call: "Call", change: Change[Any], *, unnamed: bool = False) -> None:
        """Shows a move. `unnamed` uses ordinary sends, as a reply would show who caused it."""
        presenter = self._presenters[change.table.rules.key]
        records = list(presenter.records(change))
        if announcement := table_words.announcement(presenter, change):
            records.insert(0, Record(Screen(announcement), closes_panel=change.table.ended))
        outlet = Outlet(call, change.table, unnamed=unnamed)
        await self._draw(outlet, change.before, change.table, _News(records, change.summoned))

    async def bring_down(self, call: "Call", table: Table[Any]) -> None:
        await self._draw(Outlet(call, table), table, table, _News(bring_down=True))

    async def catch_up(self, call: "Call", table: Table[Any]) -> None:
        """After a stale press: makes sure that the current panel is at hand."""
        outlet, shown = Outlet(call, table), self._shown_of(table)
        lost = call.source_id != shown.panel_id and not outlet.is_last(shown.panel_id) and not shown.stays_put
        await self._draw(outlet, table, table, _News(bring_down=lost and not call.from_private))

    def _shown_of(self, table: Table[Any]) -> _Shown:
        if table.id not in self._shown:
            stays_put = self._presenters[table.rules.key].panel(table).stays_put
            self._shown[table.id] = _Shown(table.panel_id, stays_put=stays_put)
        return self._shown[table.id]

    async def _draw(self, outlet: Outlet, before: Table[Any], table: Table[Any], news: _News) -> None:
        if table.version >= self._newest.get(table.id, table).version:
            self._newest[table.id] = table
        lock = self._locks[table.id]
        if lock.locked():
            await outlet.acknowledge()
        async with lock:
            # Whoever gets here first draws the newest version, which leaves the others nothing to draw.
            table, shown = self._newest.get(table.id, table), self._shown_of(before)
            if shown.version > table.version:
                table = await self._engine.load(table.id) or table
            if shown.version < table.version or news.records or news.summoned or news.bring_down:
                try:
                    await self._redraw(outlet, before, table, shown, news)
                except DISCORD_FAILURES as error:
                    log.warning("Table %d: the move stands, but Discord did not show it: %s", table.id, error)
                    await outlet.apologise()

    async def _redraw(
        self, outlet: Outlet, before: Table[Any], table: Table[Any], shown: _Shown, news: _News
    ) -> None:
        presenter = self._presenters[table.rules.key]
        panel = presenter.panel(table)
        screen = framed(presenter, table, panel)
        records = [record.screen for record in news.records]
        closing = any(record.closes_panel for record in news.records)
        old, is_last = shown.panel_id, outlet.is_last(shown.panel_id)
        stays = shown.stays_put and panel.stays_put and not closing
        quiet = is_last and not (records or news.summoned or outlet.owes_message)
        if old and not news.bring_down and (stays or quiet):
            if news.summoned:
                records.append(_pinging(Screen(panel.gist), news.summoned))
            if not outlet.holds(old):  # The records are the reply, and come first.
                await outlet.send_all(records)
                records = []
            if await outlet.edit(old, screen):
                shown.version, shown.stays_put = table.version, panel.stays_put
                await outlet.send_all(records)
                return
        trace = Screen(f"-# {presenter.trace(before)}")
        if old and outlet.holds(old):
            in_place = is_last and records and len(messages(records[0])) == 1 and not records[0].ping
            if await outlet.edit(old, records[0] if in_place else trace) and in_place:
                del records[0]
            old = None
        await outlet.send_all(records)
        shown.panel_id = await outlet.send(_pinging(screen, news.summoned))
        shown.version, shown.stays_put = table.version, panel.stays_put
        await self._engine.set_panel(table.id, shown.panel_id)
        if old:
            await outlet.edit(old, trace)


def _pinging(screen: Screen, users: frozenset[int]) -> Screen:
    mentions = "".join(f"<@{user}> " for user in sorted(users))
    return replace(screen, text=mentions + screen.text, ping=users)
