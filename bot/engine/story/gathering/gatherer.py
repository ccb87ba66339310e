"""Decides what to read of a channel, from what the gateway has said and what it may have missed."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from bot.engine.locks import Locks
from bot.engine.story.gathering.activity import Activity, Deletion, deleted_before_clear_out
from bot.engine.story.gathering.channel_reading import ChannelReading
from bot.engine.story.gathering.deletions import LONG_STRETCH, Deletions, is_recent
from bot.engine.story.gathering.history import History, Obstacle, Unreadable
from bot.engine.story.gathering.reconciling import Reconciler
from bot.engine.story.manuscript import Manuscript
from bot.engine.story.passage import id_at
from bot.engine.table import Table
from bot.store.queries.story.passages import LAST_ID
from bot.store.queries.story.stories import TableLocation

Depth = Literal["quick", "new", "sure"]
"""A few requests at most; all that is new or owed; or the whole game too if changes may have gone unheard."""

_UNCLAIMED_KEPT = 3
_PURGE_INTERVAL = 3
"""Seconds. A purge deletes faster than one message in that time."""


@dataclass
class _ChannelState:
    """What this connection has learnt of one table's channel."""

    is_in_sync: bool = False
    """Whether it has been read from the start, so that the gateway has told of every change since."""
    unclaimed: list[str] = field(default_factory=list)
    forwards: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class Gathered:
    obstacle: Obstacle | None = None
    unclaimed: Collection[str] = ()
    """A few of the names on proxies' posts that are nobody's."""
    has_read: bool = False
    forwards: Sequence[tuple[int | None, int, int]] = ()
    """The server, channel and id of each forward that is neither kept nor left out, newest first."""


class Gatherer:
    def __init__(self, manuscript: Manuscript, history: History) -> None:
        self._manuscript, self._archive, self._history = manuscript, manuscript.archive, history
        self.pending: defaultdict[int, Activity] = defaultdict(Activity)
        """By channel."""
        self.due: set[int] = set()
        """The tables that have something to read."""
        self._changed: defaultdict[int, set[int]] = defaultdict(set)  # Messages to read again, by table.
        self._gone: defaultdict[int, list[Deletion]] = defaultdict(list)  # Those of them that were deleted.
        self._states: defaultdict[int | None, dict[int, _ChannelState]] = defaultdict(
            lambda: defaultdict(_ChannelState)
        )
        self._locks, self._taking_in = Locks(), asyncio.Lock()

    def note_gap(self, guild_id: int | None) -> None:
        """Edits and deletions in this server may have gone unheard."""
        self._states.pop(guild_id, None)

    def is_in_sync(self, table: Table[Any]) -> bool:
        return self._states[table.guild_id][table.id].is_in_sync

    def is_reading(self, table_id: int) -> bool:
        return self._locks[table_id].locked()

    def read_again(self, table_id: int, ids: Collection[int]) -> None:
        if ids:
            self._changed[table_id].update(ids)
            self.due.add(table_id)

    async def find_unread(self, newest_id: Callable[[TableLocation], int | None]) -> None:
        """After a gap. `newest_id` gives a channel's last message, or None for a table that had no gap."""
        for table in await self._archive.stories.gathering():
            if (newest := newest_id(table)) is not None and (table.ended or newest > table.read_to):
                self.due.add(table.id)

    async def half_read(self) -> list[TableLocation]:
        """The tables whose reading back to the start is still owed."""
        return await self._archive.stories.half_read()

    async def note_channel_deleted(self, channel_id: int, moment: int) -> list[int]:
        """Gives the ids of its tables."""
        tables = await self._archive.stories.in_channels([channel_id])
        for table in tables:
            ids = await self._archive.rows.ids(table.id, place="channel")
            activity = self.pending[channel_id]
            activity.note_deleted(ids - {each.id for each in activity.deleted}, moment, in_bulk=True)
        await self.flush([channel_id])
        return [table.id for table in tables]

    async def flush(self, channel_ids: Collection[int]) -> None:
        """Stores what was heard of these channels, and notes which tables have something to read."""
        async with self._taking_in:
            heard = {channel: self.pending.pop(channel) for channel in channel_ids if channel in self.pending}
            try:
                await self._take_in(heard)
            except BaseException:
                for channel, activity in heard.items():
                    activity.add(self.pending[channel])
                self.pending.update(heard)
                raise

    async def read(
        self,
        table: Table[Any],
        now: int,
        depth: Depth,
        progress: Callable[[int], None] = lambda messages: None,
    ) -> Gathered:
        async with self._locks[table.id]:
            await self.flush([table.channel_id])
            deleted = await self._once_deleting_stops(table)
            gone = {each.id for each in deleted}
            self.due.discard(table.id)
            state, changed = self._states[table.guild_id][table.id], self._changed.pop(table.id, set())
            stored = await self._archive.stories.of(table.id)
            if not await self._manuscript.gathers_from_channel(table):
                return Gathered()
            is_unsure = not stored.read_to or (depth == "sure" and not state.is_in_sync)
            whole = depth != "quick" and (is_unsure or stored.unread_before == LAST_ID)
            if whole:
                await self._archive.stories.set(table.id, unread_before=LAST_ID)
            reconciler, finished = Reconciler(await self._manuscript.room(table), Deletions(now, gone)), False
            try:
                reading = ChannelReading(
                    self._manuscript, self._history, table, reconciler, partial(self._more_gone, table)
                )
                finished = await reading.run(changed, progress, quick=depth == "quick")
                self.read_again(table.id, reading.in_doubt)
                if reading.in_doubt:
                    self._gone[table.id][:0] = deleted
            except Unreadable as unreadable:
                if unreadable.obstacle is not Obstacle.FAILURE:
                    finished, state.is_in_sync = True, False
                    await self._give_up(table, unreadable.obstacle, gone, now)
                return Gathered(unreadable.obstacle)
            finally:
                if not finished:
                    self.read_again(table.id, changed)
                    self._gone[table.id][:0] = deleted
                    self.due.add(table.id)
                    state.is_in_sync &= not whole
            state.is_in_sync |= whole
            state.unclaimed = [*{**reconciler.unclaimed, **dict.fromkeys(() if whole else state.unclaimed)}][
                :_UNCLAIMED_KEPT
            ]
            state.forwards = reconciler.forwards | (set() if whole else state.forwards)
            state.forwards -= await self._archive.rows.ids(table.id, state.forwards)
            forwards = [
                (table.guild_id, table.channel_id, id_) for id_ in sorted(state.forwards, reverse=True)
            ]
            return Gathered(None, state.unclaimed, has_read=True, forwards=forwards)

    async def _take_in(self, heard: dict[int, Activity]) -> None:
        tables = await self._archive.stories.in_channels(heard)
        await self._archive.presence.note_seen({each.id: heard[each.channel_id].seen for each in tables})
        # A channel's running game is the one in use, or else its last.
        in_use = {each.channel_id: each.id for each in sorted(tables, key=lambda each: not each.ended)}
        used = {id_: heard[channel].used_at for channel, id_ in in_use.items() if heard[channel].used_at}
        await self._archive.presence.note_use(used)
        for table in tables:
            activity = heard[table.channel_id]
            changed = await self._deleted(table, activity) if activity.deleted else set()
            if activity.edited:
                last = id_at(table.updated_at + 1) if table.ended else LAST_ID
                changed |= {id_ for id_ in activity.edited if table.id < id_ < last}
                changed |= await self._archive.rows.ids(table.id, activity.edited)
            self.read_again(table.id, changed)
            if activity.has_posts and not table.ended:
                self.due.add(table.id)

    async def _deleted(self, table: TableLocation, activity: Activity) -> set[int]:
        """Applies the deletions whose meaning is clear, and gives those that need the channel to be read."""
        rows, heard = self._archive.rows, [*self._gone.pop(table.id, ()), *activity.deleted]
        if state := self._states.get(table.guild_id, {}).get(table.id):
            state.forwards -= {each.id for each in heard}
        passages = await rows.ids(table.id, {each.id for each in heard}, place="channel")
        deleted = [each for each in heard if each.id in passages]
        before_it, cleared = deleted_before_clear_out(deleted), {each.id for each in deleted if each.in_bulk}
        rest = [each for each in deleted if each.id not in before_it and each.id not in cleared]
        if cleared and len(rest) >= LONG_STRETCH:  # A bulk delete cannot take posts over 14 days old.
            cleared, rest = passages - before_it, []
        await self._manuscript.note_deleted(table.id, before_it)
        await rows.set_place(table.id, cleared, "cleared")
        if rest:
            self._gone[table.id] = rest
        return {each.id for each in rest}

    async def _once_deleting_stops(self, table: Table[Any]) -> list[Deletion]:
        """Gives the passages that went singly. The first few of a purge look like their writers' doing."""
        while 1 < len(self._gone[table.id]) < LONG_STRETCH:
            await asyncio.sleep(_PURGE_INTERVAL)
            if not await self._more_gone(table):
                break
        return self._gone.pop(table.id, [])

    async def _more_gone(self, table: Table[Any]) -> bool:
        before = len(self._gone.get(table.id, ()))
        await self.flush([table.channel_id])
        return len(self._gone.get(table.id, ())) > before

    async def _give_up(self, table: Table[Any], obstacle: Obstacle, gone: set[int], now: int) -> None:
        """With no history to look at, a new post was taken back if an older passage has not gone too.

        An empty answer settles nothing, since the older ones may have gone unheard.
        """
        if obstacle is Obstacle.CHANNEL_GONE:
            if await self._manuscript.current_table(table.id):
                await self._archive.stories.set(table.id, read_to=LAST_ID, unread_before=None)
        elif obstacle is not Obstacle.EMPTY and len(gone) == 1:
            passage = await self._archive.passage(table.id, min(gone))
            others = await self._archive.rows.ids(table.id, place="channel", left_out=False)
            if passage and min(others, default=LAST_ID) < passage.id and is_recent(passage, now):
                await self._manuscript.note_deleted(table.id, gone)
