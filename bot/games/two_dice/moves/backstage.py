"""The Narrator's moves between the action: entrances, scenes, notes and house rules."""

from typing import Literal

from bot.games.protocol import record
from bot.games.text import Phrase, Prose
from bot.games.two_dice.character import NoteText
from bot.games.two_dice.limits import Count


@record
class BringOn:
    characters: tuple[int, ...]
    kind: Literal["bring_on"] = "bring_on"


@record
class SendOff:
    characters: tuple[int, ...]
    kind: Literal["send_off"] = "send_off"


@record
class OpenScene:
    title: Phrase = ""
    opening: Prose = ""
    entering: tuple[int, ...] = ()
    leaving: tuple[int, ...] = ()
    kind: Literal["open_scene"] = "open_scene"


@record
class WriteNote:
    text: NoteText
    version: Count
    """The log entry that this move will be, and in which the text is to be found."""
    about: int | None = None
    replaces: int | None = None
    kind: Literal["write_note"] = "write_note"


@record
class DropNote:
    version: int
    kind: Literal["drop_note"] = "drop_note"


@record
class SetHouseRules:
    """`None` leaves a rule as it is."""

    rollable_first: bool | None = None
    approval_first: bool | None = None
    real_dice: bool | None = None
    kind: Literal["house_rules"] = "house_rules"
