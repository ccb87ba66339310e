"""One roll of a character's two dice, and what came of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.games.protocol import Invalid, record
from bot.games.text import Phrase
from bot.games.two_dice.character import Mark, Who
from bot.games.two_dice.dice import ActionType, Degree, Ruling, Sides, degree
from bot.games.two_dice.limits import Count, has_repeats


@record
class Die:
    sides: Sides
    face: int

    def __post_init__(self) -> None:
        if not 1 <= self.face <= self.sides:
            raise Invalid("A d{sides} cannot show that face.", sides=self.sides)


@record
class Complication:
    number: Count
    marks: tuple[Mark, ...]

    def __post_init__(self) -> None:
        if not self.marks:
            raise Invalid("A complication comes from a mark.")
        if has_repeats(mark.track for mark in self.marks):
            raise Invalid("A complication has one mark from each track.")

    @property
    def severe(self) -> bool:
        return len(self.marks) == 2


def complications(marks: Sequence[Mark], faces: Iterable[int]) -> tuple[Complication, ...]:
    """Either die is checked against both tracks. Doubles count once."""
    hit = {face: tuple(mark for mark in marks if mark.number == face) for face in faces}
    return tuple(Complication(face, found) for face, found in hit.items() if found)


@record
class Action:
    who: Who
    number: Count
    """Which of the character's rolls this is."""
    type: ActionType
    action_die: Die
    approach_die: Die
    intent: Phrase = ""
    complications: tuple[Complication, ...] = ()
    ruling: Ruling = Ruling.AS_ROLLED
    picked: ActionType | None = None
    """The type that it was rolled as, if the Narrator has corrected that."""
    hidden: bool = False
    by_player: bool = False
    """Whether the character's own player hid it, and so sees it too."""
    by_hand: bool = False
    """Whether its faces were typed in from real dice, and so do not follow from the seed."""

    def __post_init__(self) -> None:
        if len(self.complications) > 2:
            raise Invalid("Two dice bring at most two complications.")

    @property
    def key(self) -> tuple[int, int]:
        return self.who.id, self.number

    @property
    def rolled(self) -> Degree:
        """The degree by the dice alone."""
        return degree(self.type, self.action_die.face, self.approach_die.face)

    @property
    def degree(self) -> Degree:
        return self.ruling.outcome(self.rolled)

    @property
    def initiative(self) -> int:
        return self.approach_die.face

    def amended(self, ruling: Ruling | None, action_type: ActionType | None) -> "Action":
        first, now = self.picked or self.type, action_type or self.type
        return replace(self, ruling=ruling or self.ruling, type=now, picked=None if now is first else first)


def leaders(actions: Sequence[Action]) -> tuple[Who, ...]:
    """Whoever has the highest degree. All failing is a tie like any other."""
    top = max((action.degree for action in actions), default=None)
    return tuple(action.who for action in actions if action.degree == top)
