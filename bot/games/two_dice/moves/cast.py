"""Moves that make, change and hand over characters."""

from typing import Literal

from bot.games.protocol import record
from bot.games.text import Name, Prose
from bot.games.two_dice.character import Mark, NoteText, Owed
from bot.games.two_dice.dice import Sides
from bot.games.two_dice.limits import Count


@record
class Create:
    name: Name
    action_die: Sides
    approach_die: Sides
    looks: Prose = ""
    marks: tuple[Mark, ...] = ()
    """Those that a copy brings from another game."""
    fresh_start: bool = False
    owed: tuple[Owed, ...] = ()
    gear: tuple[NoteText, ...] = ()
    kind: Literal["create"] = "create"


@record
class CreateNpcs:
    name: Name
    action_die: Sides
    approach_die: Sides
    looks: Prose = ""
    count: int = 1
    offstage: bool = False
    falls_at: Count = 0
    marks: tuple[Mark, ...] = ()
    owed: tuple[Owed, ...] = ()
    gear: tuple[NoteText, ...] = ()
    kind: Literal["create_npcs"] = "create_npcs"


@record
class Edit:
    """`None` leaves a field as it is."""

    character: int
    name: Name | None = None
    action_die: Sides | None = None
    approach_die: Sides | None = None
    looks: Prose | None = None
    kind: Literal["edit"] = "edit"


@record
class Approve:
    character: int
    kind: Literal["approve"] = "approve"


@record
class Retire:
    characters: tuple[int, ...]
    kind: Literal["retire"] = "retire"


@record
class Offer:
    character: int
    ticket: Count
    """Stands for the taker, who may have no seat yet."""
    serial: Count = 0
    """Tells it from any other offer of the same character."""
    kind: Literal["offer"] = "offer"


@record
class DropOffer:
    """The giver withdraws it, or the taker, who has the ticket, says no."""

    character: int
    ticket: int | None = None
    kind: Literal["drop_offer"] = "drop_offer"


@record
class Take:
    character: int
    ticket: int
    kind: Literal["take"] = "take"


@record
class TakeBack:
    character: int
    kind: Literal["take_back"] = "take_back"


@record
class SetAway:
    seat: Count
    away: bool = True
    kind: Literal["set_away"] = "set_away"
