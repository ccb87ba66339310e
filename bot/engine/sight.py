"""A table and its log as one reader may see them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.engine.events import Entry, ReminderSet, TableEvent, game_events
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


def log_seen(table: Table[Any], entries: Sequence[Entry], seat: Seat | None) -> list[Entry]:
    """Reminders are their owner's business. A hidden move shows only the dice that were told later."""
    played = [] if seat in table.rules.hosts else game_events(entries)  # Nothing is hidden from a host.
    told = {die for event in played for die in table.rules.dice_told(event)}
    seen = []
    for entry in entries:
        events = events_seen(table, entry, seat)
        if events != entry.events:
            rolls = tuple(roll for roll in entry.rolls if (roll.purpose, roll.sides) in told)
            entry = replace(entry, events=events, rolls=rolls, seed_hash=entry.seed_hash if rolls else None)
        if entry.rolls or events not in ((), (ReminderSet(),)):
            seen.append(entry)
    return seen
