"""A straight quotation mark, and what its neighbours say about it."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.ui.keepsake.typography.language import Marks

Edit = tuple[int, str]
"""A place in a text, and what stands for the character there."""

_OPENING_BRACKETS = "([{¿¡"
_CLOSING_PUNCTUATION = ",.;:!?)]}"


class Straight(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def typed(self) -> str:
        return self.text[self.start : self.end]

    @property
    def before(self) -> str:
        return self.text[self.start - 1] if self.start else "\n"

    @property
    def after(self) -> str:
        return self.text[self.end : self.end + 1] or "\n"

    @property
    def ends_paragraph(self) -> bool:
        return not self.typed.strip()

    @property
    def starts_words(self) -> bool:
        return self._nothing_before and not self._nothing_after

    @property
    def ends_words(self) -> bool:
        return self._nothing_after and not (self._nothing_before or self.ends_paragraph)

    @property
    def _nothing_before(self) -> bool:
        return self.before.isspace() or self.before in _OPENING_BRACKETS

    @property
    def _nothing_after(self) -> bool:
        """An ellipsis may begin a speech, unless it follows a word."""
        if self.text.startswith("..", self.end):
            return self.before.isalnum()
        return self.after.isspace() or self.after in _CLOSING_PUNCTUATION

    def opened(self, marks: Marks) -> Iterator[Edit]:
        """A space that was typed inside the mark gives way to the language's own, if it has one."""
        has_slipped = self.after == " " and self.before in ",:"
        yield from self.replaced(" " * has_slipped + marks.opening)
        if self.after == " ":
            yield self.end, ""

    def closed(self, marks: Marks) -> Iterator[Edit]:
        yield from self.replaced(marks.closing)
        if self.before == " ":
            yield self.start - 1, ""

    def replaced(self, mark: str) -> Iterator[Edit]:
        yield self.start, mark
        yield from ((at, "") for at in range(self.start + 1, self.end))
