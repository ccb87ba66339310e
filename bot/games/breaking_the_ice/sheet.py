"""The couple's shared sheet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.games.breaking_the_ice.house_rules import HouseRules
from bot.games.protocol import Invalid, Seat, record
from bot.games.text import Name, Phrase, Prose, normalized
from bot.language import Text

WEB_WORDS = 12
MOST_WORDS = 24
"""In a web that was made elsewhere, or added to later."""
MOST_TRAITS = 50
MOST_COMPATIBILITIES = 25
MOST_TURNS = 20
DATES = 3
MOST_BY_HAND = 40
"""The highest Attraction that a correction may set."""
MOST_LEVELS = MOST_BY_HAND + DATES * MOST_TURNS

Player = Annotated[Seat, Field(ge=0, le=1)]
"""A seat, and so also the character played from it."""
PLAYERS = (0, 1)
Levels = Annotated[int, Field(ge=0, le=MOST_LEVELS)]
Pace = Literal["one", "three", "pasted", "none"]
"""How the webs are made: by so many words a go, elsewhere, or not at all."""


def other(player: Seat) -> Seat:
    return 1 - player


def likeness(text: str) -> str:
    """What two texts have in common if a reader would take them for the same."""
    return normalized("NFKC", text).casefold()


def newly_repeated(old: Sequence[str], new: Sequence[str]) -> str | None:
    """A name that `new` repeats more often than `old` did. Release 1.0.0 allowed repeats, and those stay."""
    before, after = (Counter(map(likeness, names)) for names in (old, new))
    return next(
        (name for name in new if name and after[likeness(name)] > max(before[likeness(name)], 1)), None
    )


class Category(StrEnum):
    SELF = "Self"  # Not translated: it is stored.
    WORK = "Work"  # Not translated: it is stored.
    PLAY = "Play"  # Not translated: it is stored.


CATEGORY_NAMES = {Category.SELF: Text("Self"), Category.WORK: Text("Work"), Category.PLAY: Text("Play")}


@record
class Trait:
    category: Category
    text: Phrase


@record
class Word:
    text: Name
    parent: int | None
    """The place in the web of the word that it hangs from, or `None` for the colour."""
    by: Player


def has_valid_parents(web: Sequence[Word]) -> bool:
    return all(word.parent is None or 0 <= word.parent < at for at, word in enumerate(web))


@record
class Character:
    name: Name = ""
    colour: Name = ""
    switch: Phrase = ""
    web: Annotated[tuple[Word, ...], Field(max_length=MOST_WORDS)] = ()
    traits: Annotated[tuple[Trait, ...], Field(max_length=MOST_TRAITS)] = ()
    conflict: Phrase = ""

    def __post_init__(self) -> None:
        if not has_valid_parents(self.web):
            raise Invalid("A word must hang from the colour or from an earlier word.")

    def traits_of(self, category: Category) -> tuple[str, ...]:
        return tuple(trait.text for trait in self.traits if trait.category == category)


@record
class DateLevels:
    """Attraction as a Date's last Turn left it, and what of it lasted."""

    reached: Levels
    kept: Levels


@record
class Sheet:
    genre: Phrase = ""
    setting: Prose = ""
    characters: tuple[Character, Character] = (Character(), Character())
    permanent: Annotated[Levels, Field(ge=1)] = 1
    temporary: Levels = 0
    compatibilities: Annotated[tuple[Phrase, ...], Field(max_length=MOST_COMPATIBILITIES)] = ()
    doubts: Prose = ""
    arc: Annotated[tuple[DateLevels, ...], Field(max_length=DATES)] = ()
    """One for each Date that is over."""
    house_rules: HouseRules = HouseRules()

    @property
    def attraction(self) -> int:
        return self.permanent + self.temporary

    def name_of(self, who: Seat) -> str | Text:
        """A name can wait until the Traits are written."""
        return self.characters[who].name or Text("Character {number}", number=who + 1)

    def with_character(self, who: Seat, **changes: Any) -> "Sheet":
        first, second = self.characters
        changed = replace(self.characters[who], **changes)
        return replace(self, characters=(first, changed) if who else (changed, second))
