"""How each of the two is named and coloured in a picture."""

from bot.games.breaking_the_ice.sheet import Sheet
from bot.games.protocol import Seat
from bot.ui.drawing.colours import as_ground, find_colour
from bot.ui.drawing.lettering import drawable
from bot.ui.drawing.look import Colour
from bot.ui.message.text import without_spoilers

_UNNAMED: tuple[Colour, Colour] = ((196, 150, 170), (140, 160, 196))
"""Quiet colours, for a favourite in which we can find none."""


def colour_of(sheet: Sheet, who: Seat) -> Colour:
    return as_ground(find_colour(without_spoilers(sheet.characters[who].colour)) or _UNNAMED[who])


def name_of(sheet: Sheet, who: Seat) -> str:
    return sheet.characters[who].name or f"Character {who + 1}"


def drawn_name(sheet: Sheet, who: Seat) -> str:
    return drawable(sheet.characters[who].name, f"Character {who + 1}")
