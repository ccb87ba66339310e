"""The two characters, as the book shows them."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.cogs.breaking_the_ice.pictures.couple import colour_of
from bot.engine.table import Table
from bot.games.breaking_the_ice.sheet import PLAYERS, Character
from bot.games.breaking_the_ice.stages import Game
from bot.games.protocol import Seat
from bot.ui.drawing.colours import without_colour_codes
from bot.ui.keepsake.blocks import Face, Speaker


@dataclass(frozen=True)
class Partner:
    face: Face
    character: Character

    @property
    def speaker(self) -> Speaker:
        return Speaker(self.face.name, self.face.colour)

    @property
    def favourite_colour(self) -> str:
        """In words. It is blank if only a code such as #3fa7d6 was given."""
        return without_colour_codes(self.character.colour)


def pair(table: Table[Game], portraits: Mapping[int, bytes]) -> list[Partner]:
    return [_partner(table, who, portraits.get(who)) for who in PLAYERS]


def _partner(table: Table[Game], who: Seat, portrait: bytes | None) -> Partner:
    sheet = table.state.sheet
    return Partner(Face(who, str(sheet.name_of(who)), colour_of(sheet, who), portrait), sheet.characters[who])
