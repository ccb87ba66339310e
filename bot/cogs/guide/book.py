"""The shape of the rules that /rules shows."""

import re
from dataclasses import dataclass

MARKS = (
    "(reported): known from reviews and play reports, not checked against the book. "
    "(ruling): our choice where the rules are silent, to the end of that paragraph."
)


@dataclass(frozen=True)
class Topic:
    key: str
    """Names the topic on buttons, so it never changes."""
    title: str
    about: str
    """A few words for the menu. Searching looks here before it looks in the text."""
    text: str
    """Markdown. A "(ruling)" holds to the end of its paragraph, a "(reported)" for one sentence."""

    @property
    def body(self) -> str:
        """`text` with its paragraphs unwrapped, since Discord keeps every line break."""
        unwrapped = re.sub(r"(?<!\n)\n(?!\n|- )", " ", self.text.strip())
        # The practice table closes up an empty line between paragraphs, but not one that only looks empty.
        return re.sub(r"(?m)^(?!- )(.+)\n\n(?!- )", "\\1\n\u200b\n", unwrapped)


@dataclass(frozen=True)
class Book:
    title: str
    pitch: str
    credit: str
    colour: int
    topics: tuple[Topic, ...]
