"""Moves for setting up, and for editing the sheet."""

from typing import Literal

from bot.games.breaking_the_ice.house_rules import Needed
from bot.games.breaking_the_ice.sheet import Pace, Player, Trait, Word
from bot.games.protocol import Rating, record
from bot.games.text import Name, Phrase, Prose


@record
class SetTone:
    genre: Phrase = ""
    rating: Rating = Rating.PG
    pace: Pace = "one"
    setting: Prose = ""
    """Blank leaves it for later."""
    kind: Literal["set_tone"] = "set_tone"


@record
class Describe:
    who: Player
    name: Name | None = None
    colour: Name | None = None
    switch: Phrase | None = None
    conflict: Phrase | None = None
    kind: Literal["describe"] = "describe"


@record
class Branch:
    """Words for one web. The first hangs from `parent`, and each other from the one before."""

    web: Player
    words: tuple[Name, ...]
    parent: int | Literal["colour", "latest"] = "latest"


@record
class AddWords:
    branches: tuple[Branch, ...] = ()
    kind: Literal["add_words"] = "add_words"


@record
class SetWeb:
    """A whole web: one that was made elsewhere, or an earlier one with more words."""

    who: Player
    words: tuple[Word, ...] = ()
    kind: Literal["set_web"] = "set_web"


@record
class Introduce:
    """A character's colour, and with it the first of the webs."""

    character: Describe
    webs: AddWords | SetWeb
    kind: Literal["introduce"] = "introduce"


@record
class PaceWebs:
    words_a_go: Literal[1, 3]
    pasted: bool = False
    kind: Literal["pace_webs"] = "pace_webs"


@record
class SkipWebs:
    kind: Literal["skip_webs"] = "skip_webs"


@record
class RewordWeb:
    who: Player
    words: tuple[Name, ...] = ()
    kind: Literal["reword_web"] = "reword_web"


@record
class SetTraits:
    who: Player
    traits: tuple[Trait, ...] = ()
    conflict: Phrase | None = None
    name: Name | None = None
    kind: Literal["set_traits"] = "set_traits"


@record
class SetSetting:
    setting: Prose = ""
    kind: Literal["set_setting"] = "set_setting"


@record
class Retell:
    genre: Phrase | None = None
    setting: Prose | None = None
    doubts: Prose | None = None
    kind: Literal["retell"] = "retell"


@record
class Correct:
    """Attraction and Compatibilities, by hand."""

    permanent: int | None = None
    temporary: int | None = None
    compatibilities: tuple[Phrase, ...] | None = None
    kind: Literal["correct"] = "correct"


@record
class SetHouseRules:
    for_attraction: Needed | None = None
    for_compatibility: Needed | None = None
    on_trust: bool | None = None
    kind: Literal["set_house_rules"] = "set_house_rules"


@record
class OpenDate:
    first: Player | None = None
    """`None` flips a coin."""
    kind: Literal["open_date"] = "open_date"
