"""Characters arriving, changing, leaving and changing hands."""

from typing import Literal

from bot.games.protocol import record
from bot.games.two_dice.character import Character, Who
from bot.games.two_dice.limits import Count


@record
class Created:
    characters: tuple[Character, ...]
    kind: Literal["created"] = "created"


@record
class Edited:
    character: Character
    kind: Literal["edited"] = "edited"


@record
class Approved:
    who: Who
    kind: Literal["approved"] = "approved"


@record
class Retired:
    characters: tuple[Who, ...]
    kind: Literal["retired"] = "retired"


@record
class Offered:
    who: Who
    kind: Literal["offered"] = "offered"


@record
class OfferDropped:
    who: Who
    kind: Literal["offer_dropped"] = "offer_dropped"


@record
class Given:
    """`character` is as they stand with their new player."""

    character: Character
    giver: Count
    kind: Literal["given"] = "given"


@record
class AwaySet:
    seat: Count
    away: bool
    kind: Literal["away_set"] = "away_set"
