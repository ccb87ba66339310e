"""Records whose buttons ask for something, and lose them once it is given."""

from dataclasses import replace
from typing import Any

from bot.engine.table import Table
from bot.ui.outgoing.delivery import Delivery, Posted
from bot.ui.panel.presenter import Record

_MOST_WATCHED = 20


class Prompts:
    """One table's. They are kept in memory, so a prompt from before a restart keeps its buttons."""

    def __init__(self) -> None:
        self._open: list[tuple[Posted, Record]] = []

    def watch(self, message: Posted, record: Record) -> None:
        if record.open_while and record.screen.rows:
            self._open = [*self._open, (message, record)][-_MOST_WATCHED:]

    async def close_answered(self, delivery: Delivery, table: Table[Any]) -> None:
        answered = [pair for pair in self._open if not _is_open(pair[1], table)]
        self._open = [pair for pair in self._open if pair not in answered]
        for message, record in answered:
            if not delivery.has_redrawn(message):
                text = record.once_closed or record.screen.text
                await delivery.edit(message, replace(record.screen, text=text, rows=(), ping=frozenset()))


def _is_open(record: Record, table: Table[Any]) -> bool:
    return not table.ended and record.open_while is not None and record.open_while(table)
