"""The shape of the rules that /rules shows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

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
        return re.sub(r"(?<!\n)\n(?!\n|- )", " ", self.text.strip())


@dataclass(frozen=True)
class RuleBook:
    title: str
    pitch: str
    credit: str
    colour: int
    topics: tuple[Topic, ...]
    usual: Mapping[str, str] = field(default_factory=dict)
    """What each {blank} in the topics, a house rule's key, stands for where no table says otherwise."""
