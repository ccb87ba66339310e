"""From a game's log and passages to volumes, holding one batch of moves and one volume at a time."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from bot.engine.events import Entry, MomentKept, taken_back
from bot.engine.story.passage import Passage
from bot.engine.story.table_talk.sifting import without_asides
from bot.engine.visibility import log_seen
from bot.ui.keepsake.blocks import Block
from bot.ui.keepsake.splitting import VolumeSplitter
from bot.ui.keepsake.teller import Teller
from bot.ui.keepsake.tidying import Tidier
from bot.ui.keepsake.volume import Book, Volume
from bot.ui.keepsake.web_page import MOST_BYTES


class Typesetter:
    """Takes the log twice, hidden and undone moves included: backwards, and then in the order of telling."""

    def __init__(self, teller: Teller, house_rules: Sequence[str] = (), room: float = MOST_BYTES) -> None:
        self._teller = teller
        self._house_rules = house_rules
        self._room = room
        self._tidier = Tidier()
        self._undone: set[int] = set()
        self._passages = iter(teller.story.passages)
        self._next_passage = next(self._passages, None)

    def look_back(self, newest_first: Sequence[Entry]) -> None:
        """Learns how things turned out."""
        self._undone |= taken_back(*newest_first)
        for entry in self._public(newest_first):
            self._teller.look_back(entry)

    def add(self, entries: Sequence[Entry]) -> Iterator[Volume]:
        """Gives each volume that these moves, and the passages before them, have filled."""
        for entry in self._public(entries):
            yield from self._add_blocks(self._passages_before(entry.version))
            yield from self._add_blocks(self._moment(entry))
            yield from self._add_blocks(self._teller.move(entry))

    def finish(self) -> Iterator[Volume]:
        yield from self._add_blocks(self._passages_before(math.inf))
        yield from self._add_blocks(self._teller.ending())
        yield self._splitter.last_volume()

    def _public(self, entries: Sequence[Entry]) -> list[Entry]:
        standing = [entry for entry in entries if entry.version not in self._undone]
        return log_seen(self._teller.table, standing, None, told=())

    def _passages_before(self, version: float) -> Iterator[Block]:
        while self._next_passage and self._next_passage.after < version:
            yield from self._teller.passage(self._next_passage)
            self._next_passage = next(self._passages, None)

    def _moment(self, entry: Entry) -> Iterator[Block]:
        """Release 1.0.0 kept a moment as a move."""
        for event in entry.events:
            if isinstance(event, MomentKept) and event.text and (by := entry.author):
                text = without_asides(event.text) or event.text
                yield from self._teller.passage(
                    Passage(1, None, by.user_id, by.shown_name, by.seat, 0, text, "quoted")
                )

    def _add_blocks(self, blocks: Iterable[Block]) -> Iterator[Volume]:
        yield from self._splitter.add(self._tidier.tidied(chain(self._opening, blocks)))

    @cached_property
    def _opening(self) -> Iterator[Block]:
        """Only the first reading of it gives anything."""
        return self._teller.opening()

    @cached_property
    def _splitter(self) -> VolumeSplitter:
        teller = self._teller
        book = Book(
            teller.table, teller.cover(), teller.templates, teller.images, self._house_rules, teller.edition
        )
        return VolumeSplitter(book, self._room)
