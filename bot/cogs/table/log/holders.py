"""Whom a move should name. The table knows only who holds each seat now."""

from collections.abc import Sequence
from typing import Any

from bot.engine.events import Dropped, Entry, SeatLeft, SeatTaken, game_events
from bot.engine.story.service import Stories
from bot.engine.table import Table
from bot.games.protocol import Seat
from bot.ui.panel.presenter import Presenter


async def tables_with_past_holders(
    stories: Stories, presenter: Presenter, table: Table[Any], entries: Sequence[Entry]
) -> dict[int, Table[Any]]:
    """By version, `table` with the holders that each of `entries` should name."""
    tables, seating = dict.fromkeys((entry.version for entry in entries), table), None
    for entry in entries:
        if named := table.seats & _seats_named(presenter, entry):
            seating = seating or (await stories.timeline(table)).seating
            takes_a_seat = any(isinstance(event, SeatTaken) for event in entry.events)
            tables[entry.version] = seating.as_named(table, named, entry.version - takes_a_seat)
    return tables


def _seats_named(presenter: Presenter, entry: Entry) -> set[Seat]:
    seats = {event.seat for event in entry.events if isinstance(event, SeatLeft | SeatTaken | Dropped)}
    return seats.union(*map(presenter.seats_named, game_events([entry])))
