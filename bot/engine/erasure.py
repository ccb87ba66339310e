"""Takes one account's words, characters and id out of every table.

The log names each move's author, and text belongs to the author of the move in which it first
appears. It is then replaced wherever it is quoted.
"""

import asyncio
import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.engine.change import Change, settle
from bot.engine.effect import Effect
from bot.engine.engine import Engine
from bot.engine.events import (
    Author,
    Entry,
    Erased,
    LimitAdded,
    LimitRemoved,
    SeatTaken,
    game_events,
    last_holders,
)
from bot.engine.formats import log_row, seat_rows, table_row
from bot.engine.table import UNKNOWN, Actor, Sitter, Table
from bot.engine.written import reworded, words_in
from bot.games.protocol import Seat, Tagged
from bot.store.errors import Conflict
from bot.store.tables import LogRow

NAMELESS = "(erased)"

_ATTEMPTS = 10
# Lines and Veils have no author and protect the others, and a seat's name is not play.
_NOT_PLAY = LimitAdded | LimitRemoved | SeatTaken


async def erase_from(engine: Engine, table_id: int, actor: Actor) -> Change[Any] | None:
    """Gives `None` if the table is gone."""
    async with engine.locks[table_id]:
        engine.forget_cached(table_id)
        for _ in range(_ATTEMPTS - 1):
            try:
                return await _erase(engine, table_id, actor)
            except Conflict:  # Another process made a move meanwhile.
                continue
        return await _erase(engine, table_id, actor)


async def _erase(engine: Engine, table_id: int, actor: Actor) -> Change[Any] | None:
    table = await engine.load(table_id)
    if table is None:
        return None
    entries = await engine.log(table)
    players = table.users | {e.author.user_id for e in entries if e.author and e.author.seat is not None}
    if actor.user_id in players and (table.rules.joint_writing or players <= {actor.user_id, None}):
        await engine.store.delete(table_id)
        return None
    change, changed = await asyncio.to_thread(_rewritten, table, entries, actor)
    after = change.table
    await engine.store.rewrite(table_row(after), seat_rows(after), log_row(after, change.entry), changed)
    return change


def _rewritten(table: Table[Any], entries: Sequence[Entry], actor: Actor) -> tuple[Change[Any], list[LogRow]]:
    """The erasure as a move, and the past entries that change."""
    seats = _seats_of(table, entries, actor.user_id)
    swap = _replacer(table, entries, actor.user_id, seats)
    # Logging the erasure raises the version, so no stale copy of the table can be saved over it.
    change = settle(table, _leaving(table, actor.user_id, seats, swap), actor, [])
    rewritten = (_entry_without(entry, actor.user_id, swap) for entry in entries)
    changed = [log_row(table, new) for old, new in zip(entries, rewritten, strict=True) if new != old]
    return change, changed


def _replacer(
    table: Table[Any], entries: Sequence[Entry], user_id: int, seats: Sequence[Seat]
) -> Callable[[str], str]:
    """Each of the account's texts gets a numbered stand-in, so that names stay distinct."""
    authors: dict[str, int | None] = {}
    for entry in entries:
        for text in words_in([event for event in entry.events if not isinstance(event, _NOT_PLAY)]):
            authors.setdefault(text, entry.author.user_id if entry.author else None)
    played = game_events(entries)
    authors |= {text: user_id for e in played for seat in seats for text in table.rules.words_about(e, seat)}
    unused = (text for number in itertools.count(1) if (text := f"(erased {number})") not in authors)
    stand_ins = {text: next(unused) for text, author in authors.items() if author == user_id}
    return lambda text: stand_ins.get(text, text)


def _leaving(table: Table[Any], user_id: int, seats: Sequence[Seat], swap: Callable[[str], str]) -> Effect:
    state, happened = table.state, list[Tagged]()
    for seat in seats:
        outcome = table.rules.forget(state, seat)
        state, happened = outcome.state, [*happened, *outcome.events]
        table = table.with_sitter(seat, Sitter())
    paused_by = UNKNOWN if table.body.paused_by == user_id else table.body.paused_by
    table = table.but(paused_by=paused_by, proposal=None, undo_points=())
    table = replace(table, state=reworded(state, swap), ended=table.ended or not table.users)
    return Effect(table, [Erased(), *reworded(happened, swap)], author=None)


def _seats_of(table: Table[Any], entries: Sequence[Entry], user_id: int) -> list[Seat]:
    """The seats that the account holds, and those that it left and nobody has taken."""
    holders = last_holders(entries)
    return [*table.seats_of(user_id), *(seat for seat in table.empty_seats if holders.get(seat) == user_id)]


def _entry_without(entry: Entry, user_id: int, swap: Callable[[str], str]) -> Entry:
    own = entry.author is not None and entry.author.user_id == user_id

    def without(event: Tagged) -> Tagged:
        if own and isinstance(event, SeatTaken):
            return replace(event, name=NAMELESS)
        return event if isinstance(event, _NOT_PLAY) else reworded(event, swap)

    author = Author(None, NAMELESS, entry.author.seat) if entry.author and own else entry.author
    return replace(entry, author=author, events=tuple(map(without, entry.events)))
