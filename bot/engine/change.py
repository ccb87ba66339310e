"""The bookkeeping that follows every move: version, undo points, who is awaited, whom to call."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from bot.engine.dice import Roll, seed_hash
from bot.engine.events import Corrected, Entry, Opened, Undone
from bot.engine.play.effect import Effect
from bot.engine.play.undo import is_secret, with_undo_point
from bot.engine.play.waiting import with_waits
from bot.engine.story.passage import time_of
from bot.engine.table import Actor, Table
from bot.engine.visibility import hand_rolled
from bot.games.protocol import StateT, Tagged

AWAY_AFTER = 90
"""Seconds without a move or a post after which a player may have looked away, and so is pinged."""


@dataclass(frozen=True)
class Change(Generic[StateT]):
    """A move that has been made."""

    before: Table[StateT]
    table: Table[StateT]
    entry: Entry
    summoned: frozenset[int] = frozenset()
    """The accounts to ping."""
    taken_back: tuple[Tagged, ...] = ()
    """For an undo: what the public knows of the move that went."""
    narrates: bool = False
    """Whether it added to the story. The entry here holds that narration, and the stored one does not."""
    made_secret: bool = False
    """Whether it is secret only because it was made in a private thread."""

    @property
    def events(self) -> tuple[Tagged, ...]:
        return self.entry.events

    def without_record(self) -> "Change[StateT]":
        """Published, this updates the panel and pings, but leaves no record of what happened."""
        return replace(self, entry=replace(self.entry, events=()))


def settle(before: Table[Any], effect: Effect, actor: Actor, rolls: Sequence[Roll]) -> Change[Any]:
    secret = is_secret(effect.table, effect.events)
    # `/table list` shows it, and once a game has ended it is the time of the ending.
    updated_at = before.updated_at if secret or Corrected() in effect.events else actor.at
    table = replace(effect.table, version=before.version + 1, updated_at=updated_at)
    made_by = seed_hash(table.body.seed) if rolls else None
    thread = actor.thread_id if effect.undoable else None  # It would tell who had paused.
    entry = Entry(table.version, actor.at, effect.author, tuple(effect.events), tuple(rolls), made_by, thread)
    if table.ended:
        table = table.but(undo_points=(), proposal=None, paused_by=None)
    elif effect.undoable:
        has_dice = rolls or hand_rolled(table.rules, entry)
        alone = not has_dice and effect.agreers <= {actor.user_id}
        table = with_undo_point(table, actor.user_id if alone else None, secret=secret)
    if not secret:
        table = table.but(played=_played(before, effect, actor))
    afresh = table.users if effect.summons else frozenset()
    if effect.author:  # A pause leaves no trace of who asked for it.
        table = _with_mover(table, actor)
        # Only reminders need the wait timed from the last move, and it costs a write.
        afresh |= {actor.user_id} & {s.user_id for s in table.body.sitters if s.remind_after}
    table = with_waits(table, actor.at, afresh)
    return Change(before, table, entry, _summoned(before, table, actor, effect.summons), effect.taken_back)


def _played(before: Table[Any], effect: Effect, actor: Actor) -> int:
    """Discord's own id for the move places it among the posts, whatever this machine's clock says."""
    if undone := [event.version for event in effect.events if isinstance(event, Undone)]:
        return next(point.played for point in before.body.undo_points if point.version in undone)
    if effect.undoable:
        plays_on = before.rules.plays_on(before.state, effect.table.state, effect.events)
    else:
        plays_on = any(isinstance(event, Opened) for event in effect.events)
    return actor.interaction_id if plays_on and actor.interaction_id else before.body.played


def _with_mover(table: Table[Any], mover: Actor) -> Table[Any]:
    for seat in table.seats_of(mover.user_id):
        table = table.with_sitter(seat, replace(table.body.sitters[seat], name=mover.name, acted_at=mover.at))
    return table


def _summoned(before: Table[Any], table: Table[Any], actor: Actor, summons: bool) -> frozenset[int]:
    sitters = table.body.sitters
    present = {s.user_id for s in sitters if actor.at - max(s.acted_at, time_of(s.posted)) < AWAY_AFTER}
    called = table.awaited_users if summons else table.awaited_users - before.awaited_users - present
    if table.posted:  # A post pings nobody, even by way of a later move.
        called -= table.users_at(table.awaited - table.rules.awaited(table.state))
    proposal = table.body.proposal
    if proposal and proposal.number == table.version:
        called |= set(proposal.waiting) - present
    if (settled := before.body.proposal) and not proposal and not table.ended:
        called |= ({settled.user_id} | table.awaited_users) - present  # Play was held up until now.
    return called - {actor.user_id}
