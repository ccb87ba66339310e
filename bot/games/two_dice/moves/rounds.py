"""Moves that run a Round and edit the Narrator's list."""

from typing import Literal

from bot.games.protocol import record
from bot.games.text import Prose
from bot.games.two_dice.dice import ActionType, Ruling


@record
class StartRounds:
    characters: tuple[int, ...]
    kind: Literal["start_rounds"] = "start_rounds"


@record
class Join:
    characters: tuple[int, ...]
    kind: Literal["join"] = "join"


@record
class StepOut:
    characters: tuple[int, ...]
    kind: Literal["step_out"] = "step_out"


@record
class Amend:
    """Changes a line of the Narrator's list. `None` leaves a field as it is."""

    character: int
    ruling: Ruling | None = None
    type: ActionType | None = None
    narration: Prose | None = None
    kind: Literal["amend"] = "amend"


@record
class Narrate:
    """Sets the narration of several lines of the list, each named by its character."""

    lines: tuple[tuple[int, Prose], ...]
    kind: Literal["narrate"] = "narrate"


@record
class Strike:
    character: int
    struck: bool = True
    kind: Literal["strike"] = "strike"


@record
class Shift:
    """Swaps a line with its neighbour, if the two are tied."""

    character: int
    by: Literal[-1, 1]
    kind: Literal["shift"] = "shift"


@record
class DropHarm:
    """Takes back the harm that a line of the list would deal."""

    character: int
    kind: Literal["drop_harm"] = "drop_harm"


@record
class PostLine:
    kind: Literal["post_line"] = "post_line"


@record
class PostRound:
    last: bool = False
    kind: Literal["post_round"] = "post_round"
