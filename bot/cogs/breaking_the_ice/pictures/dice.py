from collections.abc import Iterable

from bot.games.breaking_the_ice import turn_state
from bot.games.breaking_the_ice.sheet import DATES, Sheet
from bot.games.breaking_the_ice.turn_state import CONFLICT_DICE, Turn
from bot.ui.drawing import Die, Group, dice_picture
from bot.ui.message.screen import Picture

_MOST_EMPTY = 4
"""Of a couple's many Compatibility dice still to be had, so that the panel stays low."""


def turn_picture(turn: Turn, sheet: Sheet | None = None) -> Picture:
    """With `sheet`, the Turn is in play, and has an empty slot for each die still to be had."""
    rolled = {
        "Attraction": turn.attraction,
        "Bonus": turn.bonus,
        "Conflict": turn.conflict,
        "Compatibility": tuple(die for used in turn.compatibilities for die in used.dice),
    }
    empty = _still_to_be_had(turn, sheet) if sheet else {}
    groups = (Group(sort, [*drawn(dice), *[Die(None)] * empty.get(sort, 0)]) for sort, dice in rolled.items())
    return dice_picture(list(groups))


def _still_to_be_had(turn: Turn, sheet: Sheet) -> dict[str, int]:
    return {
        "Attraction": 0 if turn.attraction else sheet.attraction,
        "Bonus": turn.bonus_left,
        "Conflict": 0 if turn.conflict else CONFLICT_DICE,
        "Compatibility": min(turn.compatibility_dice_left(len(sheet.compatibilities)), _MOST_EMPTY),
    }


def levels_picture(date: int, dice: Iterable[turn_state.Die]) -> Picture:
    """The roll at the end of a Date, with any saves."""
    return dice_picture([Group("Final Levels" if date == DATES else f"End of Date {date}", drawn(dice))])


def drawn(dice: Iterable[turn_state.Die]) -> list[Die]:
    return [Die(die.face, success=die.success, was=die.was) for die in dice]
