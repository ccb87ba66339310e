"""Rendering blocks as XHTML, and splitting them into volumes that each fit one upload."""

from collections.abc import Iterable, Iterator

from bot.ui.keepsake.blocks import Block, Chapter, Prose, Section
from bot.ui.keepsake.epub import NOTE_BYTES
from bot.ui.keepsake.markup import macros
from bot.ui.keepsake.speakers import Speakers
from bot.ui.keepsake.volume import Book, RenderedChapter, Volume
from bot.ui.keepsake.web_page import for_web, web_page

_CHAPTER_BYTES = 4000
"""Ample for a chapter's heading, its line in the contents and its file in the EPUB."""


class VolumeSplitter:
    def __init__(self, book: Book, room: float) -> None:
        self._book = book
        self._parts = macros(book.templates, "parts.html")
        self._room = room - len(web_page(Volume(book, [], last=False))) - _CHAPTER_BYTES
        self._chapters: list[RenderedChapter] = []
        self._number = 1
        self._used = 0
        self._speakers = Speakers()

    def add(self, blocks: Iterable[Block]) -> Iterator[Volume]:
        """Gives each volume as it fills."""
        for block in blocks:
            if isinstance(block, Chapter):
                self._chapters.append(RenderedChapter(block))
                self._speakers = Speakers()
            html = self._html(block)
            size = _CHAPTER_BYTES if isinstance(block, Chapter) else self._size(html)
            if self._used and self._used + size > self._room:
                yield self._full_volume()
                html = self._html(block)  # The new volume may have to name its speaker.
            self._chapters[-1].size += size
            self._used += size
            if html:
                self._chapters[-1].pieces.append(html)
                self._speakers.follow(block)

    def last_volume(self) -> Volume:
        return Volume(self._book, self._chapters, self._number)

    def _full_volume(self) -> Volume:
        """It ends with a chapter if that leaves it at least half full, and otherwise where it must."""
        chapters = self._chapters
        if len(chapters) > 1 and chapters[-1].size <= self._room / 2:
            carried = chapters.pop()
        else:
            carried = RenderedChapter(chapters[-1].heading, continued=True, size=_CHAPTER_BYTES)
            self._speakers = Speakers()
        self._chapters, self._used = [carried], carried.size
        self._number += 1
        return Volume(self._book, chapters, self._number - 1, last=False)

    def _html(self, block: Block) -> str:
        match block:
            case Chapter():
                return ""
            case Prose():
                return str(self._parts.passage(block, named=self._speakers.must_name(block)))
        return str(block.html if isinstance(block, Section) else block)

    def _size(self, html: str) -> int:
        notes = html.count("<spoiler>") * NOTE_BYTES
        return len(for_web(html, self._book).encode()) + len("\n") + notes
