"""A Turn as it stands: its dice, and what is still to be had."""

from typing import Annotated, Literal

from pydantic import Field

from bot.games.breaking_the_ice.sheet import (
    DATES,
    MOST_COMPATIBILITIES,
    MOST_LEVELS,
    MOST_TURNS,
    Player,
    other,
)
from bot.games.protocol import Seat, record
from bot.games.text import Prose, Written

BONUS_DICE = 3
CONFLICT_DICE = 3
ALL = MOST_LEVELS + BONUS_DICE
"""As a number of Re-Rolls: every die that has failed."""
NARRATION_LIMIT = 4000

Face = Annotated[int, Field(ge=1, le=6)]
DateNumber = Annotated[int, Field(ge=1, le=DATES)]
TurnNumber = Annotated[int, Field(ge=1, le=MOST_TURNS)]
CompatibilityIndex = Annotated[int, Field(ge=0, lt=MOST_COMPATIBILITIES)]
Narration = Annotated[str, Written(NARRATION_LIMIT, lines=True)]
"""What goes with a die. In an earlier release's log it may be a whole message."""
PostLink = Annotated[str, Field(pattern=r"^(https://discord\.com/channels/(@me|\d{1,20})(/\d{1,20}){2})?$")]
"""The address of the message that earned a die, or nothing."""


def is_success(face: int) -> bool:
    return face >= 5


@record
class Die:
    face: Face
    was: Face | None = None
    """The face that it showed before its one Re-Roll."""

    @property
    def success(self) -> bool:
        return is_success(self.face)

    @property
    def can_reroll(self) -> bool:
        return not self.success and self.was is None


@record
class CompatibilityDice:
    index: CompatibilityIndex
    dice: Annotated[tuple[Die, ...], Field(min_length=1, max_length=2)]
    """The Active Player's die, then the Guide's."""


@record
class Awards:
    """What a Guide can give at one go."""

    bonus: Annotated[int, Field(ge=0, le=BONUS_DICE)] = 0
    rerolls: Annotated[int, Field(ge=0, le=ALL)] = 0
    conflict: bool = False
    compatibilities: Annotated[tuple[CompatibilityIndex, ...], Field(max_length=MOST_COMPATIBILITIES)] = ()

    def __bool__(self) -> bool:
        return bool(self.bonus or self.rerolls or self.conflict or self.compatibilities)


@record
class Request:
    awards: Awards
    note: Prose = ""


@record
class Turn:
    date: DateNumber
    number: TurnNumber
    active: Player
    attraction: Annotated[tuple[Die, ...], Field(max_length=MOST_LEVELS)] = ()
    bonus: Annotated[tuple[Die, ...], Field(max_length=BONUS_DICE)] = ()
    conflict: Annotated[tuple[Die, ...], Field(max_length=CONFLICT_DICE)] = ()
    compatibilities: Annotated[tuple[CompatibilityDice, ...], Field(max_length=MOST_COMPATIBILITIES)] = ()
    request: Request | None = None
    with_guide: bool = False
    """Whether the Guide, rather than the Active Player, is awaited."""
    exchanges: Annotated[int, Field(ge=0, le=2**62)] = 0
    """How often the Turn has changed hands, which tells one request from the next."""
    kind: Literal["turn"] = "turn"

    @property
    def guide(self) -> Seat:
        return other(self.active)

    @property
    def dice(self) -> tuple[Die, ...]:
        shared = (die for used in self.compatibilities for die in used.dice)
        return (*self.attraction, *self.bonus, *self.conflict, *shared)

    @property
    def is_rewarded(self) -> bool:
        """Whether it has had more than its Attraction dice."""
        return bool(self.bonus or self.conflict or self.compatibilities or self.rerolled)

    @property
    def successes(self) -> int:
        return sum(die.success for die in self.dice)

    @property
    def rerolled(self) -> int:
        return sum(die.was is not None for die in (*self.attraction, *self.bonus))

    @property
    def rerolls_left(self) -> int:
        return sum(die.can_reroll for die in (*self.attraction, *self.bonus))

    @property
    def bonus_left(self) -> int:
        """The first Re-Roll closes Bonus dice."""
        return 0 if self.rerolled else BONUS_DICE - len(self.bonus)

    @property
    def to_affirm(self) -> tuple[int, ...]:
        """The Compatibilities that have had the Active Player's die and await the Guide's."""
        return tuple(used.index for used in self.compatibilities if len(used.dice) == 1)

    def unused(self, compatibilities: int) -> tuple[int, ...]:
        used = {used.index for used in self.compatibilities}
        return tuple(index for index in range(compatibilities) if index not in used)

    def compatibility_dice_left(self, compatibilities: int) -> int:
        return 2 * len(self.unused(compatibilities)) + len(self.to_affirm)
