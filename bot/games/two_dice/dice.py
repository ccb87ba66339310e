"""The four types of action, and how two dice are judged against them."""

from enum import IntEnum, StrEnum
from typing import Literal

from bot.games.protocol import Refusal
from bot.language import Text

Sides = Literal[6, 8, 10, 12]
SIDES: tuple[Sides, ...] = (6, 8, 10, 12)


def sides_of(die: int | str) -> Sides:
    for sides in SIDES:
        if str(die) == str(sides):
            return sides
    raise Refusal("Each of a character's two dice is a d6, d8, d10 or d12.")


class ActionType(StrEnum):
    FORCE = "force"
    CONSORT = "consort"
    FINESSE = "finesse"
    ENGAGE = "engage"

    @property
    def faces(self) -> range:
        """The faces that succeed. One above them fails, like one below."""
        return _FACES[self]


TYPE_NAMES = {
    ActionType.FORCE: Text("Force"),
    ActionType.CONSORT: Text("Consort"),
    ActionType.FINESSE: Text("Finesse"),
    ActionType.ENGAGE: Text("Engage"),
}
_FACES = {
    ActionType.FORCE: range(4, 7),
    ActionType.CONSORT: range(5, 9),
    ActionType.FINESSE: range(6, 11),
    ActionType.ENGAGE: range(7, 13),
}


class Degree(IntEnum):
    FAILURE = 0
    SUCCESS = 1
    OVERWHELMING = 2


def degree(action_type: ActionType, action_face: int, approach_face: int) -> Degree:
    """Each die is judged alone, never summed."""
    return Degree((action_face in action_type.faces) + (approach_face in action_type.faces))


class Ruling(StrEnum):
    """The Narrator's word on an outcome. It never changes a die or a range."""

    AS_ROLLED = "as_rolled"
    EASY = "easy"
    HARD = "hard"
    AUTOMATIC = "automatic"
    FAILURE = "failure"
    SUCCESS = "success"
    OVERWHELMING = "overwhelming"

    def outcome(self, rolled: Degree) -> Degree:
        match self:
            case Ruling.AS_ROLLED:
                return rolled
            case Ruling.EASY:
                return Degree(min(rolled + 1, Degree.OVERWHELMING))
            case Ruling.HARD:
                return Degree(max(rolled - 1, Degree.FAILURE))
            case Ruling.AUTOMATIC:
                return Degree.SUCCESS
        return Degree[self.name]
