"""How each of the two is named and coloured in a picture."""

from bot.games.breaking_the_ice.sheet import Sheet
from bot.games.protocol import Seat
from bot.ui.drawing.colours import as_ground, find_colour
from bot.ui.drawing.lettering import drawable
from bot.ui.drawing.look import Colour
from bot.ui.message.text import without_spoilers

_DEFAULT_COLOURS: tuple[Colour, Colour] = ((196, 150, 170), (140, 160, 196))
"""For a favourite colour that names no colour we know."""
EMOJI = "•"
"""Keeps the place of a text that is only emoji. The message or the caption beside the picture has it."""


def colour_of(sheet: Sheet, who: Seat) -> Colour:
    return as_ground(find_colour(without_spoilers(sheet.characters[who].colour)) or _DEFAULT_COLOURS[who])


def drawn_name(sheet: Sheet, who: Seat) -> str:
    return drawable(str(sheet.name_of(who)), EMOJI)
