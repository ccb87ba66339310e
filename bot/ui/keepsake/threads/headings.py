"""A thread's heading, and the break at which the main story resumes."""

from collections.abc import Iterable, Iterator

from bot.ui.keepsake.blocks import Block, Chapter, LastWords, Ornament, PlaceBreak, Prose, Shift
from bot.ui.keepsake.markup import macros
from bot.ui.keepsake.teller import Teller


class Headings:
    """Sets each only when something follows it, since a section may have nothing to tell in this edition."""

    def __init__(self, teller: Teller) -> None:
        self._names, self._parts = teller.story.details.threads, macros(teller.templates, "parts.html")
        self._shift = Shift(None)
        self._shown: int | None = None
        """The thread that the reader takes themselves to be in."""
        self._named: set[int] = set()
        self._is_at_a_chapter = False

    def added(self, blocks: Iterable[Block]) -> Iterator[Block]:
        for block in blocks:
            if isinstance(block, Shift):
                self._shift = block
                continue
            if isinstance(block, Chapter):
                self._is_at_a_chapter = True
            elif not isinstance(block, Ornament):
                if self._shift.thread != self._shown:
                    yield from self._break_before(block)
                self._is_at_a_chapter = False
            yield block

    def _break_before(self, block: Block) -> Iterator[Block]:
        if (thread := self._shift.thread) is not None:
            name = self._names.get(thread, "")
            again = self._parts.thread_heading(name, continued=True)
            yield PlaceBreak(again if thread in self._named else self._parts.thread_heading(name), again)
            self._named.add(thread)
        elif self._shift.waits and not isinstance(block, Prose | LastWords):
            return
        elif not (self._is_at_a_chapter or isinstance(block, LastWords)):
            yield PlaceBreak(self._parts.thread_end())
        self._shown = thread
