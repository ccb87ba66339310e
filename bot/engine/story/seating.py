"""Who held each seat at each point of a game, which the table itself does not remember."""

from collections.abc import Iterable
from typing import Any

from bot.engine import events
from bot.engine.events import Entry
from bot.engine.table import Table
from bot.games.protocol import Seat


class Seating:
    def __init__(self, lead_seats: Iterable[Seat]) -> None:
        self._existing = set(lead_seats)
        """Any other seat is made by the first move from it."""
        self._changes: dict[Seat, list[tuple[int, int | None]]] = {}
        """For each seat: from which version it was whose, or empty. The first is from version 0."""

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
