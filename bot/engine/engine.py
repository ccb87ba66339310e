"""The one way in which a move happens: load, apply the rules, save and log in one transaction."""

from collections.abc import AsyncGenerator, Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from cachetools import LRUCache

from bot.engine import moves
from bot.engine.change import Change, settle
from bot.engine.damage import UNREADABLE, DamagedGame, reading
from bot.engine.dice import Faces, TableDice, keyed_face, new_seed, seed_hash
from bot.engine.events import Entry, Opened
from bot.engine.formats import AnyRules, formats, log_row, read_body, read_table, seat_rows, table_row
from bot.engine.jobs import JobQueue
from bot.engine.locks import Locks
from bot.engine.parsing import parsed
from bot.engine.play import private_threads
from bot.engine.play.effect import Effect, NoSuchTable, by
from bot.engine.play.places import Places
from bot.engine.play.referee import Referee, proposed_move
from bot.engine.play.unagreed import keeping_words
from bot.engine.play.undo import LastMove, target
from bot.engine.play.waiting import WaitChange, with_post
from bot.engine.player_text import words_in
from bot.engine.story.archive import Archive
from bot.engine.story.narration import split
from bot.engine.table import Actor, Body, Sitter, Table
from bot.games.protocol import Refusal, Seat, Tagged
from bot.language import Text, current
from bot.store.database import Database
from bot.store.errors import Conflict
from bot.store.queries.tables import ENDED, IN_USE, SeatRow, TableRow, TableStore

Intent = Tagged | Callable[[Table[Any]], Tagged]
"""A move, or a function that works one out from the table as it stands when its turn comes."""

LOG_BATCH = 100

_CACHED_TABLES = 2048
_ATTEMPTS = 5


class AlreadyPlayed(Exception):
    """Discord delivered one interaction twice."""


class ChannelBusy(Refusal):
    def __init__(self) -> None:
        super().__init__(Text("A game is already running here. Start yours in a thread or another channel."))


class Engine:
    def __init__(self, database: Database, games: Iterable[AnyRules]) -> None:
        self.database = database
        self.games = {rules.key: rules for rules in games}
        self.faces: Faces = keyed_face
        self.store = TableStore(database)
        self.archive = Archive(database)
        self.places = Places(self.archive.threads)
        self.locks = Locks()
        self.erasing = Locks()
        """By account."""
        self.jobs = JobQueue()
        # A cache that saves a move its read. A save compares versions, so if another process has
        # moved since, the stale copy costs a retry and nothing else.
        self._cache: LRUCache[int, Table[Any]] = LRUCache(_CACHED_TABLES)

    async def open(
        self, table_id: int, rules: AnyRules, actor: Actor, sitters: Sequence[Sitter], state: Any
    ) -> Change[Any]:
        """Starts a game in the actor's channel, and in the language that is being spoken."""
        body = Body(new_seed(), tuple(sitters), started_at=actor.at, language=current().code)
        return await self.create(Table(table_id, rules, actor.guild_id, actor.channel_id, body, state), actor)

    async def create(self, table: Table[Any], actor: Actor, *, imported: bool = False) -> Change[Any]:
        """Saves a new table. An imported one's log is stored already, up to `table.version`."""
        opened = Opened(
            seed_hash(table.body.seed), imported, () if imported else tuple(words_in(table.state))
        )
        change = settle(table, Effect(table, [opened], by(table, actor), summons=True), actor, [])
        opening = log_row(table, change.entry, actor.interaction_id)
        async with self.places.locks[table.channel_id]:
            games = await self.archive.threads.games_in(table.channel_id)
            if not table.ended and any(game.is_running and not game.is_at_home for game in games):
                raise ChannelBusy
            try:
                await self.store.create(
                    table_row(change.table), seat_rows(change.table), opening, imported=imported
                )
            except Conflict:
                raise ChannelBusy from None
            self.places.forget(table.channel_id)
        return change

    async def load(self, table_id: int) -> Table[Any] | None:
        """Like `at` and `log`, it raises `DamagedGame` for what cannot be read."""
        return self._read(await self.store.by_id(table_id))

    async def at(self, channel_id: int) -> Table[Any] | None:
        """The channel's running game, or else the last that ended there."""
        try:
            return self._read(await self.store.by_channel(channel_id))
        except DamagedGame as damaged:
            if damaged.ended:  # It must not stand in the way of the channel's next game.
                return None
            raise

    async def running_at(self, channel_id: int) -> Table[Any] | None:
        """The running game whose channel this is, or which it has joined."""
        game = await self.places.running_in(channel_id)
        return game and (self._cache.get(game.table_id) or await self.load(game.table_id))

    async def end_damaged(self, table_id: int, actor: Actor) -> None:
        """Frees the channel and stops the reminders. What is stored stays, in case the host can mend it."""
        async with self.locks[table_id]:
            row = await self.store.by_id(table_id)
            if row is None or row.status not in IN_USE:
                raise NoSuchTable
            moderates = actor.moderator and actor.guild_id == row.guild_id
            if not (moderates or actor.user_id in await self.store.sitters(table_id)):
                raise Refusal("Only one of this game's players, or a moderator, can end it.")
            self.forget_cached(table_id)
            await self.store.mark_ended(table_id, actor.at)

    async def log(self, table: Table[Any], first: int = 0, last: int | None = None) -> list[Entry]:
        """Entries by version, hidden and undone ones included. A whole log is better read in batches."""
        return [entry async for batch in self.log_batches(table, first, last) for entry in batch]

    async def log_batches(
        self,
        table: Table[Any],
        first: int = 0,
        last: int | None = None,
        *,
        newest_first: bool = False,
        size: int = LOG_BATCH,
    ) -> AsyncGenerator[list[Entry], None]:
        """The same entries, a few at a time. Other tables have the database and the loop in between."""
        read = formats(table.rules).entry.validate_json
        async for rows in self.store.batches(table.id, first, last, newest_first=newest_first, size=size):
            with reading(table):
                batch = await parsed(rows, lambda row: read(row.body))
            yield batch

    async def play(
        self, table_id: int, actor: Actor, intent: Intent, seat: Seat | None = None
    ) -> Change[Any]:
        """Makes a move, or raises a `Refusal` having changed nothing."""
        async with self.locks[table_id]:
            for _ in range(_ATTEMPTS):
                cached = self._cache.pop(table_id, None)
                table = cached or await self.load(table_id)
                if table is None or table.channel_id != actor.channel_id:
                    raise NoSuchTable
                try:
                    change = await self._play(table, actor, intent, seat)
                except Refusal:
                    if cached is None:
                        raise
                except Conflict:
                    if actor.interaction_id and await self.store.has_logged(actor.interaction_id):
                        raise AlreadyPlayed from None
                else:
                    self._cache[table_id] = change.table
                    return change
        raise Refusal("The table is busy, and nothing was changed. Try again.")

    async def note_post(self, table_id: int, user_id: int, moment: int, now: int) -> WaitChange | None:
        """A post is no move, and is saved only if it changes a wait.

        Any other stays in the cache, where it orders the posts that follow, and goes with the next save.
        """
        async with self.locks[table_id]:
            for _ in range(_ATTEMPTS):
                if not (table := await self.load(table_id)):
                    return None
                after = with_post(table, user_id, moment, now)
                changed = after.revision > table.revision
                if not changed or await self.store.save_waits(table_row(after), _changed_seats(table, after)):
                    self._cache[table_id] = after
                    return WaitChange(table, after) if changed else None
        raise Conflict

    async def amend(self, table_id: int, change: Callable[[Table[Any]], Table[Any]]) -> None:
        """Changes a table without making a move, and in such a way that no undo takes the change back.

        `change` is also given the table as it was before each move that can be undone.
        """
        async with self.locks[table_id]:
            self.forget_cached(table_id)
            if table := await self.load(table_id):
                states, earlier = formats(table.rules).state, {}
                for point in table.body.undo_points:
                    with reading(table):
                        state = states.validate_json(await self.store.undo_state(table_id, point.slot) or b"")
                    earlier[point.slot] = states.dump_json(
                        change(replace(table, state=state, version=point.version - 1)).state
                    )
                await self.store.amend(table_row(change(table)), earlier)
                self.database.vacuum_soon()

    async def set_panel(self, table_id: int, panel_id: int | None) -> None:
        async with self.locks[table_id]:
            await self.store.set_panel(table_id, panel_id)
            if table := self._cache.get(table_id):
                self._cache[table_id] = replace(table, panel_id=panel_id)

    def forget_cached(self, table_id: int) -> None:
        self._cache.pop(table_id, None)

    async def _play(self, table: Table[Any], actor: Actor, intent: Intent, seat: Seat | None) -> Change[Any]:
        move = asked = formats(table.rules).checked(intent(table) if callable(intent) else intent)
        if actor.in_private and not isinstance(move, moves.TableMove):
            move = table.rules.in_secret(table.state, move)
        dice = TableDice(self.faces, table.body.seed)
        effect = Referee(table, dice, await self._last_move(table, move, actor)).decide(actor, move, seat)
        effect = keeping_words(table, effect, actor.user_id, move)
        # A move that became a Proposal was only tried, and nobody may see its dice yet.
        change = settle(table, effect, actor, dice.rolls if effect.undoable else [])
        if actor.in_private:
            change = private_threads.checked(change, asked, move)
        after, undo = change.table, None
        if effect.undoable and not after.ended:
            undo = (after.body.undo_points[-1].slot, formats(table.rules).state.dump_json(table.state))
        entry, narration = split(table.rules, change.entry)
        await self.store.save(
            table_row(after),
            _changed_seats(table, after),
            log_row(after, entry, actor.interaction_id),
            undo,
            self.archive.writes(table.id, narration),
        )
        return replace(change, narrates=True) if narration else change

    async def _last_move(self, table: Table[Any], move: Tagged, actor: Actor) -> LastMove | None:
        made = proposed_move(table) if isinstance(move, moves.Agree) else move
        return await self.last_move(table, actor.user_id) if isinstance(made, moves.Undo) else None

    async def last_move(self, table: Table[Any], user_id: int) -> LastMove | None:
        """What this account's undo would take back."""
        if not (point := target(table, user_id)):
            return None
        stored = await self.store.undo_state(table.id, point.slot)
        entries = await self.log(table, point.version, point.version)
        if stored is None or not entries:
            raise Conflict  # Another process has erased them since this copy of the table was made.
        with reading(table):
            return LastMove(entries[0], formats(table.rules).state.validate_json(stored))

    def _read(self, row: TableRow | None) -> Table[Any] | None:
        if row is None or row.status not in IN_USE:
            return None
        known = self._cache.get(row.id)
        try:
            if known and (known.version, known.panel_id) == (row.version, row.panel_id):
                if known.body.posts_saved == read_body(row).posts_saved:
                    return known
                self.forget_cached(row.id)  # No version would tell a move that it was stale.
            return read_table(row, self.games[row.game])
        except (*UNREADABLE, KeyError):
            raise DamagedGame(row.id, row.game, row.guild_id, row.channel_id, row.status == ENDED) from None


def _changed_seats(before: Table[Any], after: Table[Any]) -> list[SeatRow]:
    unchanged = seat_rows(before)
    return [row for row in seat_rows(after) if row not in unchanged]
