"""Who held each seat at each point of a game, which the table itself does not remember."""

from bisect import bisect_right
from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from bot.engine import events
from bot.engine.events import Author, Entry
from bot.engine.table import ERASED_ACCOUNT, NO_ACCOUNT, Sitter, Table
from bot.games.protocol import Seat


class Seating:
    def __init__(self, lead_seats: Iterable[Seat]) -> None:
        self._existing = set(lead_seats)
        """Any other seat is made by the first move from it."""
        self._changes: dict[Seat, list[tuple[int, int | None]]] = {}
        """For each seat: from which version it was whose, or empty. The first is from version 0."""
        self._authors: dict[Seat, list[tuple[int, Author]]] = {}
        """Likewise, who played from it under what name. An import keeps these, and erasure blanks them."""

    def add(self, entry: Entry) -> None:
        kinds = set(map(type, entry.events))
        if events.Opened in kinds:  # An import seats its players afresh.
            self._changes.clear()
        if (by := entry.author) and by.seat is not None:
            joins = events.SeatTaken in kinds or by.seat not in self._existing
            self._existing.add(by.seat)
            changes = self._changes.setdefault(by.seat, [(0, None if joins else by.user_id)])
            if changes[-1][1] != by.user_id:
                changes.append((entry.version, by.user_id))
            first = Author(NO_ACCOUNT, "", by.seat) if events.SeatTaken in kinds else by
            authors = self._authors.setdefault(by.seat, [(0, first)])
            if authors[-1][1] != by:
                authors.append((entry.version, by))
        for event in entry.events:
            if isinstance(event, events.SeatLeft):
                self._changes.setdefault(event.seat, [(0, None)]).append((entry.version, None))

    def seats_of(self, table: Table[Any], user_id: int, version: int) -> list[Seat]:
        return [seat for seat in sorted(table.seats) if self.holder(table, seat, version) == user_id]

    def holder(self, table: Table[Any], seat: Seat, version: int) -> int | None:
        """A seat that nobody has played from or left has been its present holder's all along."""
        if seat not in self._changes:
            return next(iter(table.users_at(frozenset({seat}))), None)
        return [user_id for since, user_id in self._changes[seat] if since <= version][-1]

    def as_named(self, table: Table[Any], seats: Iterable[Seat], version: int) -> Table[Any]:
        """`table`, with `seats` held by whoever had last played from them then."""
        for seat in seats:
            holder: Author | Sitter = table.body.sitters[seat]
            if authors := self._authors.get(seat):
                _, holder = authors[bisect_right(authors, max(version, 0), key=itemgetter(0)) - 1]
            is_erased = isinstance(holder, Author) and not (holder.user_id or holder.name)
            table = table.with_past_holder(seat, holder.name, ERASED_ACCOUNT if is_erased else holder.user_id)
        return table
