"""A roll with what its message needs. As JSON, this is a stored format."""

from typing import Literal

from pydantic import TypeAdapter

from bot.games.protocol import record
from bot.roller.roll import Roll


@record
class FreeRoll:
    id: int
    channel_id: int
    name: str
    """The roller's display name."""
    dice: Roll
    label: str = ""
    sight: Literal["public", "hidden", "revealed"] = "public"
    uncounted: bool = False
    """Whether a game was waiting for the roller, who might take this for their move."""
    growing: bool = False
    """Whether it began with no dice named, and so offers more."""
    perhaps_sides: int = 0
    repeats: int = 0
    """How often Roll again has been pressed, so that a double tap counts once."""
    format: Literal[1] = 1


STORED = TypeAdapter(FreeRoll)
