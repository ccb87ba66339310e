"""Keeps the words of a Proposal that goes without being agreed: in the log, and for its form."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from bot.engine.events import Agreed, Dropped
from bot.engine.formats import formats
from bot.engine.moves import TableMove
from bot.engine.play.effect import Effect
from bot.engine.play.referee import proposed_move
from bot.engine.player_text import words_by_field, words_in
from bot.engine.table import Table, Unagreed
from bot.games.protocol import Seat, Tagged

MoveT = TypeVar("MoveT")


def reopening(table: Table[Any], user_id: int, kind: type[MoveT]) -> list[MoveT]:
    """What a form may open with, best first: its user's unagreed moves, and then the waiting Proposal.

    Someone else's Proposal is offered only where writing is joint. Sent again, it would escape their erasure.
    """
    seats = () if table.ended else table.seats_of(user_id)
    moves = [move for kept, move in _current(table) if kept.seat in seats]
    if (waiting := table.body.proposal) and (table.rules.joint_writing or waiting.user_id == user_id):
        moves.append(formats(table.rules).read_move(waiting.move))
    return [move for move in moves if isinstance(move, kind)]


def dropped(before: Table[Any], after: Table[Any]) -> Dropped | None:
    """The Proposal that has gone, unless all its words are in the game or in the one that replaced it."""
    old, new = before.body.proposal, None if after.ended else after.body.proposal
    if old is None or (new and new.number == old.number):
        return None
    move = proposed_move(before)
    words = () if isinstance(move, TableMove) else tuple(words_in(move))
    shown = after.rules.seen_by(after.state, None), proposed_move(after) if new else None
    if set(words) <= set(words_in(shown)):
        return None
    return Dropped(before.seats_of(old.user_id)[0], words, tuple(name for name, _ in words_by_field(move)))


def keeping_words(before: Table[Any], effect: Effect, user_id: int, move: Tagged) -> Effect:
    """`effect`, keeping any Proposal that it drops. The mover's own earlier try gives way to `move`."""
    after, proposal = effect.table, before.body.proposal
    if proposal and Agreed() not in effect.events and (event := dropped(before, after)):
        subject = after.rules.subject(after.state, proposed_move(before))
        others = _others(after, (event.seat,), subject)
        after = after.but(unagreed=(Unagreed(event.seat, subject, proposal.move), *others))
        effect = replace(effect, table=after, events=[*effect.events, event])
    if not (kept := after.body.unagreed):
        return effect
    if not isinstance(move, TableMove):
        kept = _others(after, after.seats_of(user_id), after.rules.subject(after.state, move))
    # They are their writer's, and do not pass on with the seat.
    old, new = before.body.sitters, after.body.sitters
    kept = tuple(each for each in kept if old[each.seat].user_id == new[each.seat].user_id)
    return replace(effect, table=after.but(unagreed=kept))


def _others(table: Table[Any], seats: tuple[Seat, ...], subject: str) -> tuple[Unagreed, ...]:
    return tuple(kept for kept, _ in _current(table) if kept.seat not in seats or kept.subject != subject)


def _current(table: Table[Any]) -> Iterator[tuple[Unagreed, Tagged]]:
    """Without those whose subject has been rewritten since, which their form would then overwrite."""
    for kept in table.body.unagreed:
        move = formats(table.rules).read_move(kept.move)
        if kept.subject == table.rules.subject(table.state, move):
            yield kept, move
