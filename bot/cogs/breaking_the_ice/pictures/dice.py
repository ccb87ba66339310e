from collections.abc import Iterable

from bot.cogs.breaking_the_ice.dice_text import KINDS, by_kind
from bot.games.breaking_the_ice import turn_state
from bot.games.breaking_the_ice.sheet import DATES
from bot.games.breaking_the_ice.turn_state import Turn
from bot.language import tr
from bot.ui.drawing import Die, Group, dice_picture
from bot.ui.drawing.dice import LOW
from bot.ui.message.screen import Picture


def turn_picture(turn: Turn) -> Picture:
    return dice_picture(
        [Group(KINDS[kind](), drawn(dice)) for kind, dice in by_kind(turn).items()], sizes=LOW
    )


def turn_picture_height(turn: Turn) -> int:
    """About how high it is on a phone. A caption takes as much of a row as three dice do."""
    width = sum(max(len(dice), 3) for dice in by_kind(turn).values() if dice)
    return 64 if width <= 10 else 86 if width <= 21 else 122


def levels_picture(date: int, dice: Iterable[turn_state.Die]) -> Picture:
    """The roll at the end of a Date, with any saves."""
    caption = tr("Final Levels") if date == DATES else tr("End of Date {date}", date=date)
    return dice_picture([Group(caption, drawn(dice))])


def drawn(dice: Iterable[turn_state.Die]) -> list[Die]:
    return [Die(die.face, success=die.success, was=die.was) for die in dice]
