"""How much of a table one account may read, whether they sit at it, once did, or only watch."""

import asyncio
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.engine import events
from bot.engine.damage import reading
from bot.engine.engine import Engine
from bot.engine.events import Entry, game_events, taken_back
from bot.engine.formats import formats
from bot.engine.table import Limit, Sitter, Table
from bot.engine.visibility import Told, log_seen, table_seen, viewpoint
from bot.games.protocol import Rating, Seat, Tagged
from bot.store.queries.listing import ListingStore


@dataclass(frozen=True)
class View:
    table: Table[Any]
    """The table as they may see it. Read its log up to this table's version, and no further."""
    seat: Seat | None
    """The seat that they see it from now."""
    has_held_seat: bool
    is_cut_short: bool
    """Whether the game has gone on since, out of their sight. `table.updated_at` is then their last move."""
    _whole: Table[Any]
    _last_move: Entry | None = None

    def seen(self, entries: Sequence[Entry], told: Told | None = None) -> list[Entry]:
        """`entries` without what is hidden from them. What they saw from a seat, they still see."""
        last = self._last_move
        if last is None or last.author is None:
            return log_seen(self._whole, entries, self.seat, told)
        then = [entry for entry in entries if entry.version <= last.version]
        since = [] if self.is_cut_short else entries[len(then) :]
        return [
            *log_seen(self._whole, then, last.author.seat, told),
            *log_seen(self._whole, since, self.seat, told),
        ]


async def view_of(engine: Engine, table: Table[Any], user_id: int, *, sees_channel: bool) -> View:
    """Someone who cannot see the channel gets nothing newer than their own last move in it."""
    seat = viewpoint(table, user_id)
    if seat is not None and sees_channel:
        return View(table_seen(table, seat), seat, True, False, table)
    last = await last_move(engine, table, user_id)
    held = seat is not None or last is not None
    if sees_channel or (last and last.version == table.version):
        return View(table_seen(table, seat), seat, held, False, table, last)
    last = last or replace((await engine.log(table, last=1))[0], author=events.Author(None, "", None))
    view, past = View(table, None, held, True, table, last), _Past(table)
    async for batch in engine.log_batches(table, last=last.version):
        await asyncio.to_thread(past.add, view.seen(batch, ()))
    return replace(view, table=await asyncio.to_thread(past.table, last))


async def has_held_seat(engine: Engine, table: Table[Any], user_id: int) -> bool:
    return user_id in table.users or await last_move(engine, table, user_id) is not None


async def last_move(engine: Engine, table: Table[Any], user_id: int) -> Entry | None:
    """The last move that the account made from a seat while it was certainly in the channel."""
    async for body in ListingStore(engine.database).moves_by(table.id, user_id):
        with reading(table):
            entry = formats(table.rules).entry.validate_json(body)
        if entry.author and entry.author.seat is not None and _shows_presence(entry):
            return entry
    return None


def _shows_presence(entry: Entry) -> bool:
    """Others can keep a player's message or agree to their proposal, and games are ended from afar."""
    kinds = set(map(type, entry.events))
    return events.SeatTaken in kinds or not kinds & {events.MomentKept, events.Agreed, events.Ended}


class _Past:
    """Past states are not stored, so this rebuilds one from the log, which it is shown in order."""

    def __init__(self, table: Table[Any]) -> None:
        self._table = table
        self._title, self._limits, self._sitters = "", dict[int, Limit](), dict[Seat, Sitter]()
        self._rating: Rating | None = None
        self._undone = set[int]()
        # Only the end of the log says which moves stand, and parsed they would take far more room.
        self._packed = list[bytes]()

    def add(self, entries: Sequence[Entry]) -> None:
        self._packed.append(zlib.compress(b"\n".join(map(formats(self._table.rules).dump_entry, entries)), 1))
        for entry in entries:
            self._undone |= taken_back(entry)
            if entry.author and entry.author.seat is not None:
                self._sitters[entry.author.seat] = Sitter(entry.author.user_id, entry.author.name)
            for event in entry.events:
                self._note(event)

    def table(self, last: Entry) -> Table[Any]:
        rules = self._table.rules
        seats = range(max([*self._sitters, *rules.lead_seats]) + 1)
        state = rules.recalled(rules.start(self._title), self._standing_events())
        return replace(self._table, state=state, version=last.version, updated_at=last.at, ended=False).but(
            sitters=tuple(self._sitters.get(seat, Sitter()) for seat in seats),
            rating=self._rating,
            limits=tuple(self._limits.values()),
            paused_by=None,
            proposal=None,
        )

    def _note(self, event: Tagged) -> None:
        match event:
            case events.Opened(words=[first, *_]):
                self._title = first
            case events.Rated(rating):
                self._rating = rating
            case events.LimitAdded(limit):
                self._limits[limit.number] = limit
            case events.LimitRemoved(limit):
                self._limits.pop(limit.number, None)

    def _standing_events(self) -> Iterator[Tagged]:
        read = formats(self._table.rules).entry.validate_json
        for batch in self._packed:
            entries = map(read, zlib.decompress(batch).splitlines())
            yield from game_events([entry for entry in entries if entry.version not in self._undone])
