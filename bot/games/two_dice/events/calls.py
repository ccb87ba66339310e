"""Calls for a roll, which everyone may know."""

from typing import Literal

from bot.games.protocol import record
from bot.games.two_dice.character import Who
from bot.games.two_dice.roll_call import RollCall


@record
class RollCalled:
    characters: tuple[Who, ...]
    call: RollCall
    kind: Literal["roll_called"] = "roll_called"


@record
class CallWithdrawn:
    characters: tuple[Who, ...]
    """Those who had yet to answer."""
    kind: Literal["call_withdrawn"] = "call_withdrawn"
