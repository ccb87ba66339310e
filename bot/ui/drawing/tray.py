"""A surface for dice. Every move draws on it, on the event loop, so it only pastes sprites."""

import io

from PIL import Image

from bot.ui.drawing import sprites
from bot.ui.drawing.canvas import Point
from bot.ui.drawing.die import Die
from bot.ui.drawing.lettering import BOLD, Style
from bot.ui.drawing.look import MIST, NIGHT, SKY, WIDTH, Colour
from bot.ui.drawing.palette import PALETTE, index

_NUMERAL = {1: 0.46, 2: 0.4, 3: 0.32}
"""A numeral's size, as a share of the die's, by its number of digits."""
_NUMERAL_DROP = {4: 0.08, 10: 0.02, 12: 0.03}
"""How far below the centre an outline is roomiest."""


class Tray:
    """Its colours are those of `bot.ui.drawing.look` alone."""

    def __init__(self, height: int) -> None:
        self._image = Image.new("P", (WIDTH, height), index(NIGHT))
        self._image.putpalette(PALETTE)

    def die(self, die: Die, left: int, top: int, size: int) -> None:
        self._image.paste(sprites.die_sprite(die, size), (left, top))
        if not sprites.has_pips(die):
            body, ink = sprites.colours(die)
            centre = left + size / 2, top + size * (0.5 + _NUMERAL_DROP.get(die.sides, 0))
            self._numeral(centre, die.face, size, ink, body)
        if die.was is not None:
            x, y = sprites.OLD_FACE
            self._numeral((left + size * x / 100, top + size * y / 100), die.was, size * 0.6, NIGHT, SKY)

    def text(
        self, at: Point, text: str, style: Style, ink: Colour = MIST, align: str = "l", ground: Colour = NIGHT
    ) -> None:
        """One line, with its capitals centred on `at`'s height. `align` is "l", "m" or "r"."""
        sprite, inked = sprites.text_sprite(text, style, ink, ground)
        left = at[0] - sprite.width * "lmr".index(align) / 2
        self._image.paste(sprite, (round(left), round(at[1] - sprite.height / 2)), inked)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.save(file, "PNG", compress_level=2)
        return file.getvalue()

    def _numeral(self, centre: Point, number: int, size: float, ink: Colour, ground: Colour) -> None:
        style = Style(round(size * _NUMERAL.get(len(str(number)), 0.26)), BOLD)
        self.text(centre, str(number), style, ink, "m", ground)
