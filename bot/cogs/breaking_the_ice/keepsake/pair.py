"""The two characters, as the page shows them."""

from dataclasses import dataclass

from bot.cogs.breaking_the_ice.pictures.couple import colour_of, name_of
from bot.cogs.breaking_the_ice.pictures.web import Label, bounds_of, labels
from bot.engine.table import Table
from bot.games.breaking_the_ice.sheet import PLAYERS, Character
from bot.games.breaking_the_ice.stages import Game
from bot.games.protocol import Seat
from bot.ui.drawing.canvas import Box
from bot.ui.drawing.colours import WHITE, ink_on, visible_on
from bot.ui.drawing.look import IVORY, NIGHT, Colour, mix


@dataclass(frozen=True)
class Portrait:
    name: str
    player: str
    character: Character
    web: list[Label]
    web_bounds: Box
    colours: dict[str, Colour]
    """By the name of the CSS variable that holds each."""


def pair(table: Table[Game]) -> list[Portrait]:
    return [_portrait(table, who) for who in PLAYERS]


def _portrait(table: Table[Game], who: Seat) -> Portrait:
    sheet = table.state.sheet
    colour, web = colour_of(sheet, who), labels(sheet.characters[who], any_script=True)
    colours = {
        "own": colour,
        "on-own": ink_on(colour),
        "tint": mix(WHITE, colour, 0.13),
        "on-paper": visible_on(IVORY, colour),
        "on-night": visible_on(NIGHT, colour, 7),
    }
    player = table.body.sitters[who].name if who < len(table.body.sitters) else ""
    return Portrait(name_of(sheet, who), player, sheet.characters[who], web, bounds_of(web), colours)
