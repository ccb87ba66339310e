"""The order in which a game's moves and passages are told."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice
from typing import TypeVar

from bot.engine.events import Entry
from bot.engine.formats import formats
from bot.engine.story.passage import Passage
from bot.engine.story.story import Compressed
from bot.games.protocol import Seat
from bot.ui.keepsake.blocks import Shift
from bot.ui.keepsake.teller import Teller
from bot.ui.keepsake.threads.arranging import arranged
from bot.ui.keepsake.threads.sections import Outline
from bot.ui.keepsake.threads.steps import Step, in_order_of_time

T = TypeVar("T")
Told = Passage | Entry | Shift

_SORTED_AT_ONCE = 500


class TimeOrder:
    """For a story with no threads. It is given only the moves that stand and that everyone may see."""

    def __init__(self, teller: Teller) -> None:
        self._teller = teller

    def look_back(self, newest_first: Sequence[Entry]) -> None:
        """Is shown every move before anything is told."""

    def up_to(self, entry: Entry) -> Iterator[Told]:
        """Whatever can be told once the log has been read to this move."""
        yield from self._before(entry.version)
        yield entry

    def rest(self) -> Iterator[Told]:
        return self._before(math.inf)

    def _before(self, version: float) -> Iterator[Told]:
        while (waiting := self._next) and waiting[0] < version:
            del self._next
            yield waiting[1]

    @cached_property
    def _next(self) -> tuple[int, Told] | None:
        return next(self._script, None)

    @cached_property
    def _script(self) -> Iterator[tuple[int, Told]]:
        return self._write_script()

    def _write_script(self) -> Iterator[tuple[int, Told]]:
        """All but the moves that keep their order, each after the version that must be told before it."""
        return ((passage.after, passage) for passage in self._teller.story.passages)


class ThreadOrder(TimeOrder):
    """It plans from an outline, and holds each place's posts and its threads' own moves compressed."""

    def __init__(self, teller: Teller) -> None:
        super().__init__(teller)
        self._joined = teller.story.threads
        self._moves: list[Step] = []
        """Newest first."""
        self._alone = defaultdict[int | None, Compressed[bytes]](Compressed)
        """By thread, newest first, as JSON."""
        self._formats = formats(teller.table.rules)
        self._posts = defaultdict[int | None, Compressed[Passage]](Compressed)

    def look_back(self, newest_first: Sequence[Entry]) -> None:
        steps = list(map(self._step, newest_first))
        self._moves += steps
        alone = (entry for step, entry in zip(steps, newest_first, strict=True) if step.kind == "alone")
        _sort_into(self._alone, [(entry.thread, self._formats.dump_entry(entry)) for entry in alone])

    def up_to(self, entry: Entry) -> Iterator[Told]:
        return iter(()) if self._step(entry).kind == "alone" else super().up_to(entry)

    def _write_script(self) -> Iterator[tuple[int, Told]]:
        threads = self._teller.story.written_in | {thread for thread in self._alone if thread}
        for step in self._moves:
            step.thread = step.thread if step.thread in threads else None
        steps = in_order_of_time(reversed(self._moves), self._sorted_posts(threads))
        has_fixed_parts = self._teller.storyline.part(self._teller.table) is not None
        posts = {place: iter(each) for place, each in self._posts.items()}
        alone = {thread: reversed(each) for thread, each in self._alone.items()}
        version = 0
        for each in arranged(steps, Outline(steps, has_fixed_parts=has_fixed_parts).sections()):
            if isinstance(each, Shift):
                yield version, each
            elif each.kind == "post":
                yield version, next(posts[each.thread])
            elif each.kind == "alone":
                yield version, self._formats.entry.validate_json(next(alone[each.thread]))
            else:
                version = each.version

    def _sorted_posts(self, threads: set[int]) -> Iterator[Step]:
        """The message that a thread was made from has its id, and goes with it."""
        passages = iter(self._teller.story.passages)
        while batch := list(islice(passages, _SORTED_AT_ONCE)):
            placed = [(each.id if each.id in threads else each.thread, each) for each in batch]
            _sort_into(self._posts, placed)
            yield from (Step("post", place, self._seat(each.seat), each.after) for place, each in placed)

    def _step(self, entry: Entry) -> Step:
        kind = self._teller.kind_of(entry)
        thread = entry.thread if entry.thread in self._joined and kind in ("alone", "ordered") else None
        kind = "ordered" if kind == "alone" and thread is None else kind
        return Step(kind, thread, self._seat(entry.author.seat if entry.author else None), entry.version)

    def _seat(self, seat: Seat | None) -> Seat | None:
        return None if seat is None or self._teller.storyline.speaks_for_the_world(seat) else seat


def _sort_into(places: defaultdict[int | None, Compressed[T]], items: list[tuple[int | None, T]]) -> None:
    for place, group in groupby(sorted(items, key=lambda item: item[0] or 0), lambda item: item[0]):
        places[place].extend(item for _, item in group)
