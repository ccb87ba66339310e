"""Taking back the last move. Only the game's state goes back: the table around it stays as it is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.engine.events import Entry, TableEvent, Undone
from bot.engine.moves import Undo
from bot.engine.play.effect import Effect, by, consent_of, in_play, seated
from bot.engine.table import UNDO_DEPTH, Actor, Table, UndoPoint
from bot.engine.visibility import events_seen
from bot.games.protocol import Refusal, Tagged


@dataclass(frozen=True)
class LastMove:
    entry: Entry
    state_before: Any


def is_secret(table: Table[Any], happened: Sequence[Tagged]) -> bool:
    """Whether the public may know nothing of a move, not even that it was made."""
    return bool(happened) and not events_seen(table, Entry(0, 0, None, tuple(happened)), None)


def with_undo_point(table: Table[Any], user_id: int | None, *, secret: bool = False) -> Table[Any]:
    """`table`, able to take back the move that gave it its version.

    Secret moves are counted apart. If they shortened the players' undo, that would give them away.
    """
    points = table.body.undo_points
    alike = [place for place, point in enumerate(points) if point.secret == secret]
    if len(alike) >= UNDO_DEPTH:
        earlier, later = points[: alike[0]], points[alike[0] + 1 :]
        points = (*_still_undoable(earlier), *later)
    slot = min(set(range(len(points) + 1)) - {point.slot for point in points})
    return table.but(
        undo_points=(*points, UndoPoint(table.version, slot, user_id, secret, played=table.body.played))
    )


def _still_undoable(points: Sequence[UndoPoint]) -> tuple[UndoPoint, ...]:
    """Those of `points` that can still be undone once a later move no longer can.

    Their stored states lack that move. Undoing a public move keeps later secret ones, but undoing a
    secret move cannot, so only the public points stay.
    """
    return tuple(replace(point, buried=True) for point in points if not point.secret)


def last_public(table: Table[Any]) -> UndoPoint | None:
    return next((point for point in reversed(table.body.undo_points) if not point.secret), None)


def target(table: Table[Any], user_id: int) -> UndoPoint | None:
    """The move that this account's undo, or its agreement to one, would take back.

    Only a lead seat takes back a secret move. Anyone else would have to ask in public, so their undo
    passes over it.
    """
    proposal = table.body.proposal
    if table.is_lead(user_id) and not (proposal and proposal.move["kind"] == Undo().kind):
        return next(reversed(table.body.undo_points), None)
    return last_public(table)


def passes_secrets(table: Table[Any], point: UndoPoint) -> bool:
    """Whether secret moves have been made since."""
    return point.buried or point != table.body.undo_points[-1]


def undo(table: Table[Any], actor: Actor, last: LastMove | None) -> Effect:
    """Without `last`, this only checks that the undo is allowed."""
    seated(table, actor)
    in_play(table)
    points, point = table.body.undo_points, target(table, actor.user_id)
    if point is None:
        raise Refusal("There is no move left to undo.")
    kept, keeps_secrets = points[: points.index(point)], passes_secrets(table, point)
    if keeps_secrets:
        kept = _still_undoable(kept)
    agreers = consent_of(table, frozenset() if point.user_id == actor.user_id else table.rules.lead_seats)
    # The count of undos is in every button, so raising it would show that something had happened.
    after = table.but(undos=table.body.undos + (not point.secret), undo_points=kept)
    effect = Effect(after, [Undone(point.version)], by(table, actor), agreers)
    if last is None:
        return effect
    state = table.rules.rewind(table.state, last.state_before)
    if keeps_secrets:
        state = table.rules.keep_secrets(table.state, state)
    effect = replace(effect, table=replace(after, state=state))
    if point.secret:
        knew = tuple(seat for seat in sorted(table.seats) if events_seen(table, last.entry, seat))
        return replace(effect, events=[Undone(point.version, knew)], taken_back=last.entry.events)
    public = tuple(e for e in events_seen(table, last.entry, None) if not isinstance(e, TableEvent))
    freed = table.rules.character_ids(table.state) - table.rules.character_ids(state)
    unmade = dict(after.body.unmade) | dict.fromkeys(sorted(freed), after.body.undos)
    return replace(effect, table=effect.table.but(unmade=tuple(unmade.items())), taken_back=public)
