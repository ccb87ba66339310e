"""The one way in which a move happens: load, apply the rules, save and log in one transaction."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from cachetools import LRUCache

from bot.engine import moves
from bot.engine.change import Change, settle
from bot.engine.dice import Faces, TableDice, keyed_face, new_seed, seed_hash
from bot.engine.effect import Effect, NoSuchTable, by
from bot.engine.events import Entry, Opened
from bot.engine.formats import AnyRules, formats, log_row, read_table, seat_rows, table_row
from bot.engine.locks import Locks
from bot.engine.referee import Referee, proposed_move
from bot.engine.table import Actor, Body, Sitter, Table
from bot.engine.undo import LastMove
from bot.engine.written import words_in
from bot.games.protocol import Refusal, Seat, Tagged
from bot.store.database import Database
from bot.store.errors import Conflict
from bot.store.tables import TableRow, TableStore

Intent = Tagged | Callable[[Table[Any]], Tagged]
"""A move, or a function that works one out from the table as it stands when its turn comes."""

_CACHED_TABLES = 2048
_ATTEMPTS = 5
_SHORT_LOG = 200

T = TypeVar("T")
U = TypeVar("U")


class AlreadyPlayed(Exception):
    """Discord delivered one interaction twice."""


class ChannelBusy(Refusal):
    def __init__(self) -> None:
        super().__init__("A game is already running here. Start yours in a thread or another channel.")


class Engine:
    def __init__(self, database: Database, games: Iterable[AnyRules]) -> None:
        self.database = database
        self.games = {rules.key: rules for rules in games}
        self.faces: Faces = keyed_face
        self.store = TableStore(database)
        self.locks = Locks()
        # Only moves start from these, and a save compares versions, so a copy that another
        # process has overtaken costs a retry and nothing else.
        self._recent: LRUCache[int, Table[Any]] = LRUCache(_CACHED_TABLES)

    async def open(
        self, table_id: int, rules: AnyRules, actor: Actor, sitters: Sequence[Sitter], state: Any
    ) -> Change[Any]:
        """Starts a game in the actor's channel."""
        body = Body(new_seed(), tuple(sitters), started_at=actor.at)
        return await self.create(Table(table_id, rules, actor.guild_id, actor.channel_id, body, state), actor)

    async def create(self, table: Table[Any], actor: Actor, past: Sequence[Entry] = ()) -> Change[Any]:
        """Saves a new table. `past` is an imported game's log, up to `table.version`."""
        opened = Opened(seed_hash(table.body.seed), bool(past), () if past else tuple(words_in(table.state)))
        change = settle(table, Effect(table, [opened], by(table, actor), summons=True), actor, [])
        entries = await _each(partial(log_row, table), past)
        entries.append(log_row(table, change.entry, actor.interaction_id))
        try:
            await self.store.create(table_row(change.table), seat_rows(change.table), entries)
        except Conflict:
            raise ChannelBusy from None
        return change

    async def load(self, table_id: int) -> Table[Any] | None:
        return self._read(await self.store.by_id(table_id))

    async def at(self, channel_id: int) -> Table[Any] | None:
        """The channel's running game, or else the last that ended there."""
        return self._read(await self.store.by_channel(channel_id))

    async def log(self, table: Table[Any], first: int = 0, last: int | None = None) -> list[Entry]:
        """Entries by version, hidden and undone ones included."""
        read = formats(table.rules).entry.validate_json
        return await _each(read, [row.body for row in await self.store.entries(table.id, first, last)])

    async def play(
        self, table_id: int, actor: Actor, intent: Intent, seat: Seat | None = None
    ) -> Change[Any]:
        """Makes a move, or raises a `Refusal` having changed nothing."""
        async with self.locks[table_id]:
            for _ in range(_ATTEMPTS):
                remembered = self._recent.pop(table_id, None)
                table = remembered or await self.load(table_id)
                if table is None or table.channel_id != actor.channel_id:
                    raise NoSuchTable
                try:
                    change = await self._play(table, actor, intent, seat)
                except Refusal:
                    if remembered is None:
                        raise
                except Conflict:
                    if actor.interaction_id and await self.store.has_logged(actor.interaction_id):
                        raise AlreadyPlayed from None
                else:
                    self._recent[table_id] = change.table
                    return change
        raise Refusal("The table is busy, and nothing was changed. Try again.")

    async def set_panel(self, table_id: int, panel_id: int | None) -> None:
        async with self.locks[table_id]:
            await self.store.set_panel(table_id, panel_id)
            if table := self._recent.get(table_id):
                self._recent[table_id] = replace(table, panel_id=panel_id)

    def forget_cached(self, table_id: int) -> None:
        self._recent.pop(table_id, None)

    async def _play(self, table: Table[Any], actor: Actor, intent: Intent, seat: Seat | None) -> Change[Any]:
        move = formats(table.rules).checked(intent(table) if callable(intent) else intent)
        dice = TableDice(self.faces, table.body.seed)
        effect = Referee(table, dice, await self._last_move(table, move)).decide(actor, move, seat)
        # A move that became a Proposal was only tried, and nobody may see its dice yet.
        change = settle(table, effect, actor, dice.rolls if effect.undoable else [])
        after, undo, unchanged = change.table, None, seat_rows(table)
        if effect.undoable and not after.ended:
            undo = (after.body.undo_points[-1].slot, formats(table.rules).state.dump_json(table.state))
        await self.store.save(
            table_row(after),
            [row for row in seat_rows(after) if row not in unchanged],
            log_row(after, change.entry, actor.interaction_id),
            undo,
        )
        return change

    async def _last_move(self, table: Table[Any], move: Tagged) -> LastMove | None:
        made = proposed_move(table) if isinstance(move, moves.Agree) else move
        if not isinstance(made, moves.Undo) or not table.body.undo_points:
            return None
        point = table.body.undo_points[-1]
        stored = await self.store.undo_state(table.id, point.slot)
        entries = await self.log(table, point.version, point.version)
        if stored is None or not entries:
            raise Conflict  # Another process has erased them since this copy of the table was made.
        return LastMove(entries[0], formats(table.rules).state.validate_json(stored))

    def _read(self, row: TableRow | None) -> Table[Any] | None:
        if row is None:
            return None
        known = self._recent.get(row.id)
        if known and (known.version, known.panel_id) == (row.version, row.panel_id):
            return known
        return read_table(row, self.games[row.game])


async def _each(convert: Callable[[T], U], items: Sequence[T]) -> list[U]:
    """A campaign's log takes long enough to convert that it would hold up other tables."""
    converted = map(convert, items)
    return list(converted) if len(items) < _SHORT_LOG else await asyncio.to_thread(lambda: list(converted))
