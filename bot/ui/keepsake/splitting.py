"""Rendering blocks as XHTML, and splitting them into volumes that each fit one upload, and one binding."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.ui.keepsake.blocks import Block, Chapter, PlaceBreak, Prose, Section
from bot.ui.keepsake.epub import NOTE_BYTES
from bot.ui.keepsake.markup import macros
from bot.ui.keepsake.printing import extent
from bot.ui.keepsake.speakers import Speakers
from bot.ui.keepsake.volume import Book, RenderedChapter, Volume
from bot.ui.keepsake.web_page import for_web, web_page

MOST_PAGES = 320
USUAL_PAGES = 250
"""A book that is too long for one binding is cut here, so that its last volume is not a few pages."""
_CHAPTER_BYTES = 4000
"""Ample for a chapter's heading, its line in the contents and its file in the EPUB."""
_FONTS_SHARE = 0.2
"""Of a PDF's room. Only Chinese, Japanese and Korean come near it."""


class _Size(NamedTuple):
    """As shares of what one volume can hold."""

    upload: float = 0
    binding: float = 0

    def plus(self, other: "_Size") -> "_Size":
        return _Size(self.upload + other.upload, self.binding + other.binding)


class _ForScreens:
    usual_share = 1.0

    def __init__(self, book: Book, room: float) -> None:
        self._book = book
        self._room = max(room - len(web_page(Volume(book, [], last=False))) - _CHAPTER_BYTES, 1)
        self.chapter = _Size(_CHAPTER_BYTES / self._room)

    def size(self, html: str) -> _Size:
        notes = html.count("<spoiler>") * NOTE_BYTES
        return _Size((len(for_web(html, self._book).encode()) + len("\n") + notes) / self._room)


class _ForPrint:
    usual_share = USUAL_PAGES / MOST_PAGES

    def __init__(self, book: Book, room: float) -> None:
        self._book = book
        self._room = max(room * (1 - _FONTS_SHARE) - len(book.cover.picture or b""), 1)
        self.chapter = _Size(_CHAPTER_BYTES / self._room, extent.CHAPTER_PAGES / MOST_PAGES)

    def size(self, html: str) -> _Size:
        return _Size(extent.file_bytes(html, self._book.images) / self._room, extent.pages(html) / MOST_PAGES)


@dataclass(frozen=True)
class _Piece:
    block: Block
    html: str
    filled: _Size
    """The volume, up to the end of this piece."""


def _thread_again(volume: Sequence[_Piece]) -> list[Block]:
    """The heading of the thread that a volume ends in, unless it has had room for nothing under that."""
    blocks = (piece.block for piece in reversed(volume))
    last = next(block for block in blocks if isinstance(block, Chapter | PlaceBreak))
    if isinstance(last, PlaceBreak) and last.again and last is not volume[-1].block:
        return [PlaceBreak(last.again, last.again)]
    return []


class VolumeSplitter:
    def __init__(self, book: Book, room: float) -> None:
        self._book = book
        self._parts = macros(book.templates, "parts.html")
        self._measure = _ForPrint(book, room) if book.edition == "print" else _ForScreens(book, room)
        self._pieces: list[_Piece] = []
        """The first is always a chapter's heading."""
        self._continued = False
        self._number = 1
        self._speakers = Speakers()

    def add(self, blocks: Iterable[Block]) -> Iterator[Volume]:
        """Gives each volume as it fills."""
        for block in blocks:
            self._append(block)
            if max(self._pieces[-1].filled) > 1 and len(self._pieces) > 2:
                yield from self._split()

    def last_volume(self) -> Volume:
        return self._volume(self._pieces, last=True)

    def _append(self, block: Block) -> None:
        if isinstance(block, Chapter):
            html, size, self._speakers = "", self._measure.chapter, Speakers()
        elif html := self._html(block):
            size = self._measure.size(html)
            self._speakers.follow(block)
        else:
            return
        self._pieces.append(_Piece(block, html, size.plus(self._pieces[-1].filled) if self._pieces else size))

    def _split(self) -> Iterator[Volume]:
        """What is left over is set again, since the new volume may have to name its speaker."""
        end = self._end_of_volume()
        volume, rest = (
            self._volume(self._pieces[:end], last=False),
            [each.block for each in self._pieces[end:]],
        )
        self._continued = not isinstance(rest[0], Chapter)
        rest[:0] = [] if isinstance(rest[0], Chapter | PlaceBreak) else _thread_again(self._pieces[:end])
        self._pieces, self._number = [], self._number + 1
        yield volume
        yield from self.add([volume.chapters[-1].heading, *rest] if self._continued else rest)

    def _end_of_volume(self) -> int:
        """It ends with a chapter if that leaves it at least half full, and never with a heading."""
        pieces, usual = self._pieces, self._measure.usual_share
        filled = {end: max(pieces[end - 1].filled) for end in range(2, len(pieces))}
        ends = [end for end in filled if not isinstance(pieces[end - 1].block, Chapter | Section)]
        chapters = [
            end
            for end in filled
            if isinstance(pieces[end].block, Chapter) and usual / 2 <= filled[end] <= (1 + usual) / 2
        ]
        return min(chapters or ends or filled, key=lambda end: abs(filled[end] - usual))

    def _volume(self, pieces: Iterable[_Piece], *, last: bool) -> Volume:
        chapters: list[RenderedChapter] = []
        for piece in pieces:
            if isinstance(piece.block, Chapter):
                chapters.append(RenderedChapter(piece.block, continued=self._continued and not chapters))
            else:
                chapters[-1].pieces.append(piece.html)
        return Volume(self._book, chapters, self._number, last)

    def _html(self, block: Block) -> str:
        if isinstance(block, Prose):
            return str(self._parts.passage(block, named=self._speakers.must_name(block)))
        return str(block.html if isinstance(block, Section) else block)
