"""The two characters, as the book shows them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.cogs.breaking_the_ice.pictures.couple import colour_of, name_of
from bot.cogs.breaking_the_ice.pictures.web import Label, bounds_of, labels
from bot.engine.table import Table
from bot.games.breaking_the_ice.sheet import PLAYERS, Character
from bot.games.breaking_the_ice.stages import Game
from bot.games.protocol import Seat
from bot.ui.drawing.canvas import Box
from bot.ui.drawing.colours import WHITE
from bot.ui.drawing.look import Colour, mix
from bot.ui.keepsake.blocks import Face, Speaker
from bot.ui.keepsake.markup import plain_text


@dataclass(frozen=True)
class Partner:
    face: Face
    character: Character

    @property
    def speaker(self) -> Speaker:
        return Speaker(self.face.name, self.face.colour)

    @property
    def tint(self) -> Colour:
        return mix(WHITE, self.face.colour, 0.13)

    def web(self) -> tuple[list[Label], Box]:
        """Its labels and their bounds. A figure can cover nothing, so spoilers are left out."""
        words = tuple(replace(word, text=plain_text(word.text)) for word in self.character.web)
        web = labels(
            replace(self.character, colour=plain_text(self.character.colour), web=words), any_script=True
        )
        return web, bounds_of(web)


def pair(table: Table[Game], portraits: Mapping[int, bytes]) -> list[Partner]:
    return [_partner(table, who, portraits.get(who)) for who in PLAYERS]


def _partner(table: Table[Game], who: Seat, portrait: bytes | None) -> Partner:
    sheet = table.state.sheet
    return Partner(Face(who, name_of(sheet, who), colour_of(sheet, who), portrait), sheet.characters[who])
