"""Everyone who has played from each seat, since a book is by those who left as well."""

from typing import Any

from bot.engine.events import Entry
from bot.engine.table import Table
from bot.games.protocol import Seat


class Credits:
    def __init__(self, table: Table[Any]) -> None:
        self._sitters = table.body.sitters
        self._names: dict[Seat, dict[int | str, str]] = {}

    def look_back(self, entry: Entry) -> None:
        if (by := entry.author) and by.seat is not None:
            # Entries come newest first, so the earliest player ends up last, under their latest name.
            names, account = self._names.setdefault(by.seat, {}), by.user_id or by.shown_name
            names[account] = names.pop(account, by.shown_name)

    def of(self, seat: Seat) -> list[str]:
        """In the order in which they played."""
        now = (sitter.name for sitter in self._sitters[seat : seat + 1] if sitter.name)
        return list(dict.fromkeys(reversed(self._names.get(seat, {}).values()))) or list(now)
