"""The shape of the rules that /rules shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.language import Text

MARKS = {"ruling": Text("(ruling)"), "reported": Text("(reported)")}
"""Blanks that any paragraph may have. A ruling holds to the end of its paragraph, a report for a sentence."""


@dataclass(frozen=True)
class Topic:
    key: str
    title: Text
    about: Text
    """A few words for the menu. Searching looks here before it looks in the paragraphs."""
    paragraphs: Sequence[Text]
    """Markdown. Each blank is one of `MARKS`, or a house rule's key."""

    @property
    def has_marks(self) -> bool:
        return any(MARKS.keys() & paragraph.blank_names for paragraph in self.paragraphs)

    def body(self, house_rules: Mapping[str, str]) -> str:
        marks = {blank: f"*{mark}*" for blank, mark in MARKS.items()}
        return "\n\n".join(paragraph(**marks, **house_rules) for paragraph in self.paragraphs)


@dataclass(frozen=True)
class RuleBook:
    title: str | Text
    """A game's is its `Rules.name`, which is not translated."""
    pitch: Text
    credit: str | Text
    colour: int
    topics: Sequence[Topic]
    usual: Mapping[str, str] = field(default_factory=dict)
    """Each house rule's value where no table says otherwise."""
