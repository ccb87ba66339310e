"""The faces of real dice, which a house rule lets a player type in place of the bot's roll."""

from bot.games.protocol import Refusal
from bot.games.two_dice.action import Die
from bot.games.two_dice.dice import Sides
from bot.language import Text

_NO_SUCH_FACE = (
    Text("{name}'s Action die is a {die}, which cannot show {face}. Check the faces, and type both again."),
    Text("{name}'s Approach die is a {die}, which cannot show {face}. Check the faces, and type both again."),
)


def read(name: str, sides: tuple[Sides, Sides], faces: tuple[int, int]) -> tuple[Die, Die]:
    """A character's Action die and Approach die, or a refusal that says which cannot show its face."""
    for refusal, die, face in zip(_NO_SUCH_FACE, sides, faces, strict=True):
        if _can_show(die, face):
            continue
        if all(map(_can_show, sides, reversed(faces))):
            raise Refusal(
                "{name}'s Action die is a {action_die} and their Approach die a {approach_die}, so "
                "{first} {second} does not fit. The Action die comes first: did you mean {second} {first}?",
                name=name,
                action_die=f"d{sides[0]}",
                approach_die=f"d{sides[1]}",
                first=faces[0],
                second=faces[1],
            )
        raise Refusal.of(refusal(name=name, die=f"d{die}", face=face))
    return Die(sides[0], faces[0] or 10), Die(sides[1], faces[1] or 10)


def _can_show(sides: Sides, face: int) -> bool:
    """Most d10 have a 0 for their ten."""
    return 1 <= face <= sides or (sides, face) == (10, 0)
