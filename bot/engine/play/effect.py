"""What a move would do to a table, before it is saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.engine.events import Author
from bot.engine.table import Actor, Table
from bot.games.protocol import Refusal, Seat, Tagged
from bot.language import Text

NOT_SEATED = Text("You have no seat at this table, so nothing was changed. You are welcome to watch.")


class Stale(Refusal):
    """A button or form that was drawn for a moment that has passed."""


class NoSuchTable(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Text("That does not belong to a game in this channel. /table show finds the game here.")
        )


@dataclass(frozen=True)
class Effect:
    table: Table[Any]
    events: Sequence[Tagged]
    author: Author | None
    agreers: frozenset[int] = frozenset()
    """The accounts that must agree. If any is not the mover's, the move becomes a Proposal."""
    undoable: bool = False
    summons: bool = False
    taken_back: tuple[Tagged, ...] = ()
    """For an undo: what the public knows of the move that goes."""


def seated(table: Table[Any], actor: Actor) -> tuple[Seat, ...]:
    seats = table.seats_of(actor.user_id)
    if not seats:
        raise Refusal(NOT_SEATED)
    return seats


def by(table: Table[Any], actor: Actor) -> Author:
    return Author(actor.user_id, actor.name, next(iter(table.seats_of(actor.user_id)), None))


def consent_of(table: Table[Any], seats: frozenset[Seat]) -> frozenset[int]:
    """The accounts that speak for `seats`. An empty lead seat cannot agree, so it blocks the move."""
    if any(table.body.sitters[seat].user_id is None for seat in seats & table.rules.lead_seats):
        raise Refusal("That needs agreement from a seat that is empty. /table seat fills it.")
    return table.users_at(seats)


def in_play(table: Table[Any]) -> None:
    if table.paused:
        raise Refusal("The game is paused. Whoever paused it can resume with /table pause.")
