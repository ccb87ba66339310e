"""Moves between Turns, between Dates and at the ending."""

from typing import Literal

from bot.games.breaking_the_ice.sheet import Player, Trait
from bot.games.breaking_the_ice.turn_state import DateNumber, TurnNumber
from bot.games.protocol import record
from bot.games.text import Prose


@record
class TellUnmoved:
    narration: Prose = ""
    turn: tuple[DateNumber, TurnNumber] | None = None
    """Its Date and number. By default it is the last Turn that had no gain."""
    kind: Literal["tell_unmoved"] = "tell_unmoved"


@record
class NextTurn:
    roll: bool = False
    """Whether to roll its Attraction dice too."""
    kind: Literal["next_turn"] = "next_turn"


@record
class EndDate:
    roll: bool = False
    """Whether to roll for the temporary levels too."""
    kind: Literal["end_date"] = "end_date"


@record
class RollLevels:
    kind: Literal["roll_levels"] = "roll_levels"


@record
class SaveLevel:
    who: Player = 0
    setback: Trait | None = None
    narration: Prose = ""
    date: DateNumber | None = None
    """The Date that it follows, if that may be over by now."""
    kind: Literal["save_level"] = "save_level"


@record
class LetFade:
    kind: Literal["let_fade"] = "let_fade"


@record
class BeginLastDate:
    roll: bool = False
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
    in_love: tuple[Prose | None, Prose | None] = (None, None)
    by: Player | None = None
    """Whose answers they are, for an account that holds both seats."""
    kind: Literal["answer"] = "answer"


@record
class Close:
    kind: Literal["close"] = "close"
