"""What happened in a Round."""

from typing import Literal

from bot.games.protocol import record
from bot.games.two_dice.character import Who
from bot.games.two_dice.limits import Count
from bot.games.two_dice.stages import Line, Opposition


@record
class RoundsStarted:
    encounter: Count
    characters: tuple[Who, ...]
    kind: Literal["rounds_started"] = "rounds_started"


@record
class Joined:
    characters: tuple[Who, ...]
    kind: Literal["joined"] = "joined"


@record
class SteppedOut:
    characters: tuple[Who, ...]
    kind: Literal["stepped_out"] = "stepped_out"


@record
class Opposed:
    opposition: Opposition
    kind: Literal["opposed"] = "opposed"


@record
class ListEdited:
    """Private to the Narrator."""

    line: Line
    kind: Literal["list_edited"] = "list_edited"


@record
class LinePosted:
    line: Line
    place: Count
    kind: Literal["line_posted"] = "line_posted"


@record
class Verdict:
    opposition: Opposition
    winners: tuple[Who, ...]


@record
class RoundPosted:
    """The whole summary, of which the first `already` lines were posted one at a time."""

    encounter: Count
    number: Count
    lines: tuple[Line, ...]
    already: Count = 0
    verdicts: tuple[Verdict, ...] = ()
    absent: tuple[Who, ...] = ()
    last: bool = False
    kind: Literal["round_posted"] = "round_posted"
