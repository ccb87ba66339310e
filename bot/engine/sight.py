"""A table and its log as one reader may see them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.engine.events import Entry, ReminderSet, TableEvent
from bot.engine.table import Table
from bot.games.protocol import Seat, Tagged


def viewpoint(table: Table[Any], user_id: int) -> Seat | None:
    """The seat from which an account sees most. `None` for an onlooker."""
    return min(table.seats_of(user_id), key=lambda seat: seat not in table.rules.hosts, default=None)


def table_seen(table: Table[Any], seat: Seat | None) -> Table[Any]:
    if seat in table.rules.hosts:
        return table
    return replace(table, state=table.rules.seen_by(table.state, seat))


def events_seen(table: Table[Any], entry: Entry, seat: Seat | None) -> tuple[Tagged, ...]:
    if seat in table.rules.hosts:
        return entry.events
    seen = (
        event if isinstance(event, TableEvent) else table.rules.event_seen_by(table.state, event, seat)
        for event in entry.events
    )
    return tuple(event for event in seen if event is not None)


def log_seen(table: Table[Any], entries: Iterable[Entry], seat: Seat | None) -> list[Entry]:
    """Reminders are their owner's business. A move that is partly hidden shows none of its dice."""
    seen = []
    for entry in entries:
        events = events_seen(table, entry, seat)
        if events == entry.events and events != (ReminderSet(),):
            seen.append(entry)
        elif events != entry.events and events:
            seen.append(replace(entry, events=events, rolls=(), seed_hash=None))
    return seen
