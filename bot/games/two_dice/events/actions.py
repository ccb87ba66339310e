"""Rolls, rulings and Contests."""

from typing import Literal

from bot.games.protocol import record
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import Who
from bot.games.two_dice.dice import Ruling
from bot.games.two_dice.stages import Contest


@record
class Acted:
    """A hidden one stays the Narrator's: `Revealed`, or the Round's summary, tells it to the rest."""

    action: Action
    within: Literal["free", "aside", "contest", "round"]
    kind: Literal["acted"] = "acted"


@record
class RuledAhead:
    characters: tuple[Who, ...]
    ruling: Ruling
    kind: Literal["ruled_ahead"] = "ruled_ahead"


@record
class Ruled:
    action: Action
    kind: Literal["ruled"] = "ruled"


@record
class Revealed:
    action: Action
    kind: Literal["revealed"] = "revealed"


@record
class ContestStarted:
    contest: Contest
    kind: Literal["contest_started"] = "contest_started"


@record
class Declined:
    characters: tuple[Who, ...]
    kind: Literal["declined"] = "declined"


@record
class RolledAgain:
    """The tied characters are to roll again. `contest` is the bout that tied."""

    contest: Contest
    kind: Literal["rolled_again"] = "rolled_again"


@record
class ContestEnded:
    """No winner: it was called off. Several: the tie stands. A ruling can end one Contest again."""

    contest: Contest
    winners: tuple[Who, ...]
    kind: Literal["contest_ended"] = "contest_ended"
