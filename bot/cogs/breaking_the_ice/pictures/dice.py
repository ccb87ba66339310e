from collections.abc import Iterable

from bot.cogs.breaking_the_ice.dice_text import KINDS, by_kind
from bot.games.breaking_the_ice import turn_state
from bot.games.breaking_the_ice.sheet import DATES, Sheet
from bot.games.breaking_the_ice.turn_state import CONFLICT_DICE, Turn
from bot.language import tr
from bot.ui.drawing import Die, Group, dice_picture
from bot.ui.message.screen import Picture

_EMPTY_SLOT = Die(None)
_MOST_EMPTY = 4
"""Empty slots for Compatibility dice. More would make the panel too tall."""


def turn_picture(turn: Turn, sheet: Sheet | None = None) -> Picture:
    """With `sheet`, the Turn is in play, and has an empty slot for each die still to be had."""
    empty = _unrolled(turn, sheet) if sheet else {}
    slots = {
        kind: [*drawn(dice), *[_EMPTY_SLOT] * empty.get(kind, 0)] for kind, dice in by_kind(turn).items()
    }
    return dice_picture([Group(KINDS[kind](), dice) for kind, dice in slots.items() if dice])


def _unrolled(turn: Turn, sheet: Sheet) -> dict[str, int]:
    return {
        "attraction": 0 if turn.attraction else sheet.attraction,
        "bonus": turn.bonus_left,
        "conflict": 0 if turn.conflict else CONFLICT_DICE,
        "compatibility": min(turn.compatibility_dice_left(len(sheet.compatibilities)), _MOST_EMPTY),
    }


def levels_picture(date: int, dice: Iterable[turn_state.Die]) -> Picture:
    """The roll at the end of a Date, with any saves."""
    caption = tr("Final Levels") if date == DATES else tr("End of Date {date}", date=date)
    return dice_picture([Group(caption, drawn(dice))])


def drawn(dice: Iterable[turn_state.Die]) -> list[Die]:
    return [Die(die.face, success=die.success, was=die.was) for die in dice]
