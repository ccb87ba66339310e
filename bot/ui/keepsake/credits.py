"""Everyone who has played from each seat, since a book is by those who left as well."""

from collections.abc import Mapping
from typing import Any

from bot.engine.events import Entry
from bot.engine.table import Table
from bot.games.protocol import Seat


class Credits:
    def __init__(self, table: Table[Any], pen_names: Mapping[int, str]) -> None:
        self._pen_names = pen_names
        self._sitters = table.body.sitters
        self._names: dict[Seat, dict[int | str, str]] = {}

    def look_back(self, entry: Entry) -> None:
        if (by := entry.author) and by.seat is not None:
            # Entries come newest first, so the earliest player ends up last, under their latest name.
            names, account = self._names.setdefault(by.seat, {}), by.user_id or by.shown_name
            names[account] = names.pop(account, self.name_of(by.user_id, by.shown_name))

    def name_of(self, user_id: int | None, at_the_table: str) -> str:
        return self._pen_names.get(user_id or 0, at_the_table)

    def of(self, seat: Seat) -> list[str]:
        """In the order in which they played."""
        now = (self.name_of(each.user_id, each.name) for each in self._sitters[seat : seat + 1] if each.name)
        return list(dict.fromkeys(reversed(self._names.get(seat, {}).values()))) or list(now)
