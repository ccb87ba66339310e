"""The bookkeeping that follows every move: version, undo points, who is awaited, whom to call."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from bot.engine.dice import Roll, seed_hash
from bot.engine.events import Corrected, Entry
from bot.engine.play.effect import Effect
from bot.engine.play.undo import is_secret, with_undo_point
from bot.engine.table import Actor, Sitter, Table
from bot.games.protocol import StateT, Tagged

AWAY_AFTER = 90
"""Seconds without a move after which a player may have looked away, and so is pinged."""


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
    if table.ended:
        table = table.but(undo_points=(), proposal=None, paused_by=None)
    elif effect.undoable:
        alone = not rolls and effect.agreers <= {actor.user_id}
        table = with_undo_point(table, actor.user_id if alone else None, secret=secret)
    mover = actor if effect.author else None  # A pause leaves no trace of who asked for it.
    table = table.but(sitters=_sitters(table, mover, actor.at, effect.summons))
    made_by = seed_hash(table.body.seed) if rolls else None
    entry = Entry(table.version, actor.at, effect.author, tuple(effect.events), tuple(rolls), made_by)
    return Change(before, table, entry, _summoned(before, table, actor, effect.summons), effect.taken_back)


def _sitters(table: Table[Any], mover: Actor | None, now: int, summons: bool) -> tuple[Sitter, ...]:
    awaited = frozenset() if table.ended else table.rules.awaited(table.state)
    if awaited and awaited <= table.empty_seats:  # Someone must fill the seat, or go on without it.
        awaited |= table.rules.lead_seats
    asked = table.body.proposal.waiting if table.body.proposal else ()
    sitters = []
    for seat, sitter in enumerate(table.body.sitters):
        afresh = summons or sitter.awaited_since is None
        if mover and sitter.user_id == mover.user_id:
            sitter = replace(sitter, name=mover.name, acted_at=now)
            # Only reminders need the wait timed from the last move, and it costs a write.
            afresh = afresh or sitter.remind_after is not None
        since = None
        if seat in awaited or sitter.user_id in asked:
            since = now if afresh else sitter.awaited_since
        sitters.append(sitter if since == sitter.awaited_since else replace(sitter, awaited_since=since))
    return tuple(sitters)


def _summoned(before: Table[Any], table: Table[Any], actor: Actor, summons: bool) -> frozenset[int]:
    present = {s.user_id for s in table.body.sitters if actor.at - s.acted_at < AWAY_AFTER}
    called = table.awaited_users if summons else table.awaited_users - before.awaited_users - present
    proposal = table.body.proposal
    if proposal and proposal.number == table.version:
        called |= set(proposal.waiting) - present
    if (settled := before.body.proposal) and not proposal and not table.ended:
        called |= ({settled.user_id} | table.awaited_users) - present  # Play was held up until now.
    return called - {actor.user_id}
