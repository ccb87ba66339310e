"""One volume of a book, set as XHTML and ready for either format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from bot.engine.table import Table
from bot.language import tr
from bot.language.dates import long_date
from bot.ui.keepsake.blocks import Chapter, Cover, Edition
from bot.ui.keepsake.markup import plain_text


@dataclass(frozen=True)
class Book:
    """What every volume of one book shares."""

    table: Table[object]
    cover: Cover
    templates: str
    images: Mapping[str, bytes]
    """By the file names that the manuscript gives them."""
    house_rules: Sequence[str]
    edition: Edition = "story"
    has_threads: bool = False

    @property
    def days(self) -> list[str]:
        """The first and last days of play, or the only one."""
        start = self.table.body.started_at
        days = (datetime.fromtimestamp(time, UTC) for time in (start, max(start, self.table.updated_at)))
        return list(dict.fromkeys(long_date(day.date()) for day in days))


@dataclass
class RenderedChapter:
    heading: Chapter
    pieces: list[str] = field(default_factory=list)
    continued: bool = False
    """Whether it began in the volume before."""
    size: int = 0


@dataclass(frozen=True)
class Volume:
    book: Book
    chapters: Sequence[RenderedChapter]
    number: int = 1
    last: bool = True

    @property
    def label(self) -> str:
        """Blank if the book has only the one."""
        return "" if self.last and self.number == 1 else tr("Volume {number}", number=self.number)

    @property
    def title(self) -> str:
        title = plain_text(self.book.cover.title) or self.book.table.rules.name
        return tr("{title}, Volume {number}", title=title, number=self.number) if self.label else title
