"""Taking back the last move. Only the game's state goes back: the table around it stays as it is."""

from dataclasses import dataclass, replace
from typing import Any

from bot.engine.effect import Effect, by, consent_of, in_play, seated
from bot.engine.events import Entry, TableEvent, Undone
from bot.engine.sight import events_seen
from bot.engine.table import Actor, Table
from bot.games.protocol import Refusal


@dataclass(frozen=True)
class LastMove:
    entry: Entry
    state_before: Any


def undo(table: Table[Any], actor: Actor, last: LastMove | None) -> Effect:
    """Without `last`, this only checks that the undo is allowed."""
    seated(table, actor)
    in_play(table)
    if not table.body.undo_points:
        raise Refusal("There is no move left to undo.")
    *kept, point = table.body.undo_points
    agreers = consent_of(table, frozenset() if point.user_id == actor.user_id else table.rules.hosts)
    after = table.but(undos=table.body.undos + 1, undo_points=tuple(kept))
    effect = Effect(after, [Undone(point.version)], by(table, actor), agreers)
    if last is None:
        return effect
    state = table.rules.rewind(table.state, last.state_before)
    public = tuple(e for e in events_seen(table, last.entry, None) if not isinstance(e, TableEvent))
    return replace(effect, table=replace(after, state=state), taken_back=public)
