"""The Narrator's calls for a roll. An `Act` answers one."""

from typing import Literal

from bot.games.protocol import record
from bot.games.text import Phrase
from bot.games.two_dice.dice import ActionType, Ruling


@record
class CallForRoll:
    characters: tuple[int, ...]
    type: ActionType | None = None
    intent: Phrase = ""
    ruling: Ruling = Ruling.AS_ROLLED
    kind: Literal["call_for_roll"] = "call_for_roll"


@record
class WithdrawCall:
    number: int
    kind: Literal["withdraw_call"] = "withdraw_call"
