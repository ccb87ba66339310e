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
        return [
            seat
            for seat in range(len(table.body.sitters))
            if self._until(table, seat, version)[-1] == user_id
        ]

    def player_of(self, table: Table[Any], seat: Seat, version: int) -> int | None:
        """Its holder then. While it was empty, the last before that, or else the first."""
        earlier, all_told = self._until(table, seat, version), self._until(table, seat, table.version)
        return next(filter(None, [*reversed(earlier), *all_told]), None)

    def _until(self, table: Table[Any], seat: Seat, version: int) -> list[int | None]:
        """A seat that nobody has played from or left has been its present holder's all along."""
        if seat not in self._changes:
            return [*table.users_at(frozenset({seat}))] or [None]
        return [user_id for since, user_id in self._changes[seat] if since <= version]
