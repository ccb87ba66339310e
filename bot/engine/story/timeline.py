"""What a table's log says about when things were written, and by whom.

Discord's ids rise with time, so a move's interaction id places it exactly among the channel's messages.
"""

import asyncio
from array import array
from bisect import bisect_left
from collections import defaultdict
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from cachetools import TTLCache

from bot.engine import events
from bot.engine.damage import reading
from bot.engine.engine import Engine
from bot.engine.events import Entry
from bot.engine.formats import formats
from bot.engine.story.names import folded
from bot.engine.story.passage import Passage, id_at
from bot.engine.story.seating import Seating
from bot.engine.story.storyline import Role, Storyline
from bot.engine.table import Table
from bot.engine.visibility import events_seen
from bot.games.protocol import Seat, Tagged

_TIMELINES_KEPT = 64
_KEPT_FOR = 3600


class Timeline:
    def __init__(self, storyline: Storyline, lead_seats: frozenset[Seat]) -> None:
        self.storyline = storyline
        self.names: dict[int, str] = {}
        """Of every account that has played here."""
        self.seating = Seating(lead_seats)
        self.roles: defaultdict[str, list[tuple[int, Role]]] = defaultdict(list)
        """By folded name: who has been called that, and from which version."""
        self.moments: list[Passage] = []
        """What release 1.0.0 kept as moves."""
        self.chapter_ends: list[int] = []
        self._ids = array("q", [0])  # By version.
        self._opened = 0
        self._last_played = 0
        self._set_up_ends = array("q")
        self._pauses: list[int] = []  # The versions at which play stopped and went on, in turn.

    @property
    def version(self) -> int:
        return len(self._ids) - 1

    def id_of(self, version: int) -> int:
        return self._ids[version]

    def version_before(self, message_id: int) -> int:
        return max(bisect_left(self._ids, message_id) - 1, 0)

    @property
    def opened(self) -> int:
        """The id after which this channel's messages can be this table's. An import opens it afresh."""
        return self._ids[self._opened]

    @property
    def last_played(self) -> int:
        return self._ids[self._last_played]

    def in_set_up(self, version: int) -> bool:
        return self.storyline.has_set_up and not (self._set_up_ends and self._set_up_ends[0] <= version)

    def in_pause(self, version: int) -> bool:
        return bisect_left(self._pauses, version + 1) % 2 == 1

    def add(self, entry: Entry, interaction_id: int | None, public: tuple[Tagged, ...]) -> None:
        # An import's log can have gaps, where its exporter saw nothing.
        self._ids.extend([self._ids[-1]] * (entry.version - len(self._ids)))
        self._ids.append(max(self._ids[-1], interaction_id or id_at(entry.at)))
        if (by := entry.author) and by.user_id and by.seat is not None:
            self.names[by.user_id] = by.name
        self.seating.add(entry)
        if events.Erased() not in entry.events:
            self._last_played = entry.version
        for event in public:
            if isinstance(event, events.TableEvent):
                self._add_table_event(entry, event)
            else:
                self._add_game_event(entry.version, event)

    def _add_table_event(self, entry: Entry, event: events.TableEvent) -> None:
        match event:
            case events.Opened():
                self._opened = entry.version
            case events.Paused() | events.Resumed():
                if isinstance(event, events.Paused) != self.in_pause(entry.version):
                    self._pauses.append(entry.version)
            case events.MomentKept(text) if by := entry.author:
                id_ = self._ids[-1] or entry.version
                self.moments.append(
                    Passage(id_, None, by.user_id, by.name, by.seat, entry.version, text, "kept")
                )
            case events.Undone(version):
                self._take_back(version)

    def _add_game_event(self, version: int, event: Tagged) -> None:
        if self.storyline.ends_set_up(event):
            self._set_up_ends.append(version)
        if self.storyline.ends_chapter(event):
            self.chapter_ends.append(version)
        for role in self.storyline.named(event):
            self.roles[folded(role.name)].append((version, role))

    def _take_back(self, version: int) -> None:
        """Undo goes back from the last move, so whatever it takes is at the end of each list."""
        for versions in (self._set_up_ends, self.chapter_ends):
            while versions and versions[-1] == version:
                versions.pop()
        for roles in self.roles.values():
            while roles and roles[-1][0] == version:
                roles.pop()


# A campaign's log takes seconds to read, and a message menu must not.
_known: WeakKeyDictionary[Engine, TTLCache[int, tuple[asyncio.Lock, list[Timeline]]]] = WeakKeyDictionary()


async def timeline_of(engine: Engine, table: Table[Any], storyline: Storyline) -> Timeline:
    """Up to at least the table's version."""
    known = _known.setdefault(engine, TTLCache(_TIMELINES_KEPT, _KEPT_FOR))
    blank = partial(Timeline, storyline, table.rules.lead_seats)
    lock, held = known.setdefault(table.id, (asyncio.Lock(), [blank()]))
    async with lock:
        had_read_some = held[0].version > 0
        if await _read_on(engine, table, held[0]) and had_read_some:
            held[0] = blank()
            await _read_on(engine, table, held[0])
        return held[0]


def forget_timeline(engine: Engine, table_id: int) -> None:
    """After an erasure, since a timeline holds names and kept messages."""
    if known := _known.get(engine):
        known.pop(table_id, None)


async def _read_on(engine: Engine, table: Table[Any], timeline: Timeline) -> bool:
    """Says whether it met an erasure, which rewrites the entries before it."""
    read, erased = formats(table.rules).entry.validate_json, False
    async for rows in engine.store.batches(table.id, timeline.version + 1, table.version):
        with reading(table):
            entries = [(read(row.body), row.interaction_id) for row in rows]
        for entry, interaction_id in entries:
            timeline.add(entry, interaction_id, events_seen(table, entry, None))
            erased = erased or events.Erased() in entry.events
    return erased
