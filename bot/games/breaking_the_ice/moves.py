"""What a player can do. Where an edit has `None`, that field stays as it is."""

from typing import Literal

from bot.games.breaking_the_ice.sheet import Player, Trait
from bot.games.breaking_the_ice.turn_state import Awards
from bot.games.protocol import Rating, record
from bot.games.text import Name, Phrase, Prose

# Setting up, and the sheet


@record
class SetTone:
    genre: Phrase = ""
    rating: Rating = Rating.PG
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
class PaceWebs:
    words_a_go: Literal[1, 3]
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
    kind: Literal["set_traits"] = "set_traits"


@record
class SetSetting:
    setting: Phrase = ""
    kind: Literal["set_setting"] = "set_setting"


@record
class Retell:
    genre: Phrase | None = None
    setting: Phrase | None = None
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
class OpenDate:
    first: Player | None = None
    """`None` flips a coin."""
    kind: Literal["open_date"] = "open_date"


# A Turn


@record
class RollAttraction:
    kind: Literal["roll_attraction"] = "roll_attraction"


@record
class AwardBonus:
    note: Prose = ""
    kind: Literal["award_bonus"] = "award_bonus"


@record
class AwardRerolls:
    dice: int = 1
    note: Prose = ""
    kind: Literal["award_rerolls"] = "award_rerolls"


@record
class AcceptConflict:
    kind: Literal["accept_conflict"] = "accept_conflict"


@record
class ShowCompatibility:
    index: int
    kind: Literal["show_compatibility"] = "show_compatibility"


@record
class AffirmCompatibility:
    index: int
    kind: Literal["affirm_compatibility"] = "affirm_compatibility"


@record
class Ask:
    awards: Awards | None = None
    note: Prose = ""
    kind: Literal["ask"] = "ask"


@record
class Grant:
    trimmed: Awards | None = None
    """`None` grants the whole request."""
    kind: Literal["grant"] = "grant"


@record
class Decline:
    kind: Literal["decline"] = "decline"


@record
class HandOver:
    kind: Literal["hand_over"] = "hand_over"


@record
class AddTrait:
    trait: Trait | None = None
    kind: Literal["add_trait"] = "add_trait"


@record
class RaiseAttraction:
    kind: Literal["raise_attraction"] = "raise_attraction"


@record
class MakeCompatibility:
    name: Phrase = ""
    kind: Literal["make_compatibility"] = "make_compatibility"


@record
class Stop:
    kind: Literal["stop"] = "stop"


# Dates and the ending


@record
class NextTurn:
    kind: Literal["next_turn"] = "next_turn"


@record
class EndDate:
    kind: Literal["end_date"] = "end_date"


@record
class RollLevels:
    kind: Literal["roll_levels"] = "roll_levels"


@record
class SaveLevel:
    who: Player = 0
    setback: Trait | None = None
    kind: Literal["save_level"] = "save_level"


@record
class LetFade:
    kind: Literal["let_fade"] = "let_fade"


@record
class BeginLastDate:
    kind: Literal["begin_last_date"] = "begin_last_date"


@record
class RollFinalLevels:
    kind: Literal["roll_final_levels"] = "roll_final_levels"


@record
class Answer:
    together: Prose | None = None
    fell_in_love: Prose | None = None
    will_last: Prose | None = None
    flash_forward: Prose | None = None
    kind: Literal["answer"] = "answer"


@record
class Close:
    kind: Literal["close"] = "close"


SheetMove = SetTone | Describe | RewordWeb | SetTraits | SetSetting | Retell | Correct | OpenDate
WebMove = AddWords | PaceWebs | SkipWebs
DiceMove = (
    RollAttraction | AwardBonus | AwardRerolls | AcceptConflict | ShowCompatibility | AffirmCompatibility
)
SceneMove = Ask | Grant | Decline | HandOver | AddTrait | RaiseAttraction | MakeCompatibility | Stop
DateMove = NextTurn | EndDate | RollLevels | SaveLevel | LetFade | BeginLastDate | RollFinalLevels
Move = SheetMove | WebMove | DiceMove | SceneMove | DateMove | Answer | Close
