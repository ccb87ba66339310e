"""Moves that roll an action, rule on one, or run a Contest."""

from typing import Literal

from bot.games.protocol import record
from bot.games.text import Phrase
from bot.games.two_dice.dice import ActionType, Ruling


@record
class Act:
    characters: tuple[int, ...]
    type: ActionType
    intent: Phrase = ""
    hidden: bool = False
    counts: bool | None = None
    """Whether it is for the Round or Contest. By default it is, if that awaits the character."""
    rolled: tuple[int, int] | None = None
    """The faces of real dice, Action die first. Without them the bot rolls."""
    kind: Literal["act"] = "act"


@record
class ActEach:
    """Several characters' different actions, rolled together."""

    actions: tuple[Act, ...]
    kind: Literal["act_each"] = "act_each"


@record
class RuleAhead:
    characters: tuple[int, ...]
    ruling: Ruling
    kind: Literal["rule_ahead"] = "rule_ahead"


@record
class Rule:
    """Changes the outcome or the type of a roll that is not a Round's."""

    character: int
    number: int
    ruling: Ruling | None = None
    type: ActionType | None = None
    kind: Literal["rule"] = "rule"


@record
class Reveal:
    """Shows a hidden roll, and with a `count` the rest of its group, who rolled straight after."""

    character: int
    number: int
    count: int = 1
    kind: Literal["reveal"] = "reveal"


@record
class StartContest:
    characters: tuple[int, ...]
    stakes: Phrase = ""
    kind: Literal["start_contest"] = "start_contest"


@record
class Decline:
    characters: tuple[int, ...]
    kind: Literal["decline"] = "decline"


@record
class SettleTie:
    roll_again: bool
    kind: Literal["settle_tie"] = "settle_tie"


@record
class CallOff:
    kind: Literal["call_off"] = "call_off"
