"""Moves within a Turn."""

from typing import Literal

from bot.games.breaking_the_ice.sheet import Trait
from bot.games.breaking_the_ice.turn_state import Awards, PostLink
from bot.games.protocol import record
from bot.games.text import Phrase, Prose


@record
class RollAttraction:
    kind: Literal["roll_attraction"] = "roll_attraction"


@record
class AwardBonus:
    note: Prose = ""
    post: PostLink = ""
    kind: Literal["award_bonus"] = "award_bonus"


@record
class AwardRerolls:
    dice: int = 1
    note: Prose = ""
    post: PostLink = ""
    kind: Literal["award_rerolls"] = "award_rerolls"


@record
class ShowCompatibility:
    index: int
    kind: Literal["show_compatibility"] = "show_compatibility"


@record
class Reward:
    """Several awards at once. A Compatibility that is not in the scene yet gets both of its dice."""

    awards: Awards | None = None
    note: Prose = ""
    kind: Literal["reward"] = "reward"


@record
class Ask:
    """Naming a Compatibility that is not in the scene yet brings it in, and asks for its second die."""

    awards: Awards | None = None
    note: Prose = ""
    kind: Literal["ask"] = "ask"


@record
class Grant:
    trimmed: Awards | None = None
    """`None` grants the whole request."""
    kind: Literal["grant"] = "grant"


@record
class Decline:
    kind: Literal["decline"] = "decline"


@record
class HandOver:
    kind: Literal["hand_over"] = "hand_over"


@record
class AddTrait:
    trait: Trait | None = None
    kind: Literal["add_trait"] = "add_trait"


@record
class RaiseAttraction:
    kind: Literal["raise_attraction"] = "raise_attraction"


@record
class MakeCompatibility:
    name: Phrase = ""
    kind: Literal["make_compatibility"] = "make_compatibility"


@record
class Stop:
    kind: Literal["stop"] = "stop"
