"""From a game's log and passages to volumes, holding one batch of moves and one volume at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from bot.engine.events import Entry, MomentKept, taken_back
from bot.engine.story.passage import Passage
from bot.engine.story.table_talk.sifting import without_asides
from bot.engine.visibility import log_seen
from bot.ui.keepsake.blocks import Block, Shift
from bot.ui.keepsake.splitting import VolumeSplitter
from bot.ui.keepsake.teller import Teller
from bot.ui.keepsake.threads.headings import Headings
from bot.ui.keepsake.threads.ordering import ThreadOrder, TimeOrder, Told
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
        self._order = ThreadOrder(teller) if teller.story.threads else TimeOrder(teller)
        self._headings = Headings(teller)

    def look_back(self, newest_first: Sequence[Entry]) -> None:
        """Learns how things turned out."""
        self._undone |= taken_back(*newest_first)
        self._order.look_back(public := self._public(newest_first))
        for entry in public:
            self._teller.look_back(entry)

    def add(self, entries: Sequence[Entry]) -> Iterator[Volume]:
        """Gives each volume that these moves, and the passages before them, have filled."""
        for entry in self._public(entries):
            yield from self._add_blocks(self._tell(self._order.up_to(entry)))

    def finish(self) -> Iterator[Volume]:
        yield from self._add_blocks(self._tell(self._order.rest()))
        yield from self._add_blocks(self._teller.ending())
        yield self._splitter.last_volume()

    def _public(self, entries: Sequence[Entry]) -> list[Entry]:
        standing = [entry for entry in entries if entry.version not in self._undone]
        return log_seen(self._teller.table, standing, None, told=())

    def _tell(self, in_order: Iterable[Told]) -> Iterator[Block]:
        for each in in_order:
            if isinstance(each, Passage):
                yield from self._teller.passage(each)
            elif isinstance(each, Shift):
                yield from self._teller.shift(each)
            else:
                yield from self._moment(each)
                yield from self._teller.move(each)

    def _moment(self, entry: Entry) -> Iterator[Block]:
        """Release 1.0.0 kept a moment as a move."""
        for event in entry.events:
            if isinstance(event, MomentKept) and event.text and (by := entry.author):
                text = without_asides(event.text) or event.text
                yield from self._teller.passage(
                    Passage(1, None, by.user_id, by.shown_name, by.seat, entry.version - 1, text, "quoted")
                )

    def _add_blocks(self, blocks: Iterable[Block]) -> Iterator[Volume]:
        yield from self._splitter.add(self._tidier.tidied(self._headings.added(chain(self._opening, blocks))))

    @cached_property
    def _opening(self) -> Iterator[Block]:
        """Only the first reading of it gives anything."""
        return self._teller.opening()

    @cached_property
    def _splitter(self) -> VolumeSplitter:
        teller = self._teller
        parts = teller.table, teller.cover(), teller.templates, teller.images, self._house_rules
        book = Book(*parts, teller.edition, has_threads=bool(teller.story.threads))
        return VolumeSplitter(book, self._room)
