"""A table and its log as one reader may see them."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from typing import Any

from bot.engine.events import Entry, ReminderSet, TableEvent, Undone, game_events
from bot.engine.formats import AnyRules
from bot.engine.table import Table
from bot.games.protocol import Seat, Tagged

Told = Container[tuple[str, int]]
"""The purpose and sides of each die that was hidden when rolled, and made public later."""


def viewpoint(table: Table[Any], user_id: int) -> Seat | None:
    """The seat from which an account sees most. `None` for an onlooker."""
    return min(table.seats_of(user_id), key=lambda seat: seat not in table.rules.lead_seats, default=None)


def table_seen(table: Table[Any], seat: Seat | None) -> Table[Any]:
    if seat in table.rules.lead_seats:
        return table
    return replace(table, state=table.rules.seen_by(table.state, seat))


def events_seen(table: Table[Any], entry: Entry, seat: Seat | None) -> tuple[Tagged, ...]:
    """Nobody sees a draft of narration. Once it is posted, its passage is the one home of those words."""
    if seat in table.rules.lead_seats:
        return redrafted(table.rules, entry, lambda _: "")
    seen = (
        event if isinstance(event, TableEvent) else table.rules.event_seen_by(table.state, event, seat)
        for event in entry.events
        if not (isinstance(event, Undone) and event.known_to is not None and seat not in event.known_to)
    )
    return tuple(event for event in seen if event is not None)


def redrafted(rules: AnyRules, entry: Entry, change: Callable[[str], str]) -> tuple[Tagged, ...]:
    """Its events, with any draft of narration changed."""
    return tuple(rules.redrafted(e, change) if e.kind == rules.draft_kind else e for e in entry.events)


def dice_told(table: Table[Any], entries: Sequence[Entry]) -> set[tuple[str, int]]:
    return {die for event in game_events(entries) for die in table.rules.dice_told(event)}


def hand_rolled(rules: AnyRules, entry: Entry) -> set[str]:
    return {die for event in game_events([entry]) for die in rules.hand_rolled(event)}


def log_seen(
    table: Table[Any], entries: Sequence[Entry], seat: Seat | None, told: Told | None = None
) -> list[Entry]:
    """Reminders are their owner's business. A hidden move shows only the dice that were told later.

    `told` is for `entries` that are only a part of the log.
    """
    if told is None:
        told = () if seat in table.rules.lead_seats else dice_told(table, entries)
    seen = []
    for entry in entries:
        events = events_seen(table, entry, seat)
        if events != entry.events:
            rolls = tuple(roll for roll in entry.rolls if (roll.purpose, roll.sides) in told)
            entry = replace(entry, events=events, rolls=rolls, seed_hash=entry.seed_hash if rolls else None)
        if entry.rolls or events not in ((), (ReminderSet(),)):
            seen.append(entry)
    return seen
