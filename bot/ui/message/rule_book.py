"""The shape of the rules that /rules shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.language import Text

LINES_AND_VEILS = Text(
    "A **Line** is a subject that stays out of the story. A **Veil** is one that may happen, but "
    "out of sight or in the barest outline."
)
"""For each game's page on comfort."""


@dataclass(frozen=True, eq=False)
class Topic:
    key: str
    title: Text
    about: Text
    """A few terms for the menu, between commas."""
    paragraphs: Sequence[Text]
    """Markdown. Each blank is a house rule's key."""
    sources: str | Text = ""
    """The small print: which points come from unchecked reports, and which are our own rulings."""
    other_names: str | Text = ""
    """Further terms that find the page, between commas. They are never shown."""

    def body(self, house_rules: Mapping[str, str]) -> str:
        return "\n\n".join(paragraph(**house_rules) for paragraph in self.paragraphs)


@dataclass(frozen=True, eq=False)
class RuleBook:
    title: str | Text
    """A game's is its `Rules.name`, which is not translated."""
    pitch: Text
    credit: str | Text
    colour: int
    topics: Sequence[Topic]
    usual: Mapping[str, str] = field(default_factory=dict)
    """Each house rule's value where no table says otherwise."""
