"""Dice and words, drawn once and kept. Numerals are not part of a die's sprite, so few are needed."""

from dataclasses import replace
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.ui.drawing.canvas import Box, Canvas, Point
from bot.ui.drawing.die import OUTLINES, PIPS, TOKEN, Die
from bot.ui.drawing.lettering import Style
from bot.ui.drawing.look import DUSK, GOLD, IVORY, MIST, NIGHT, RED, SKY, SLATE, Colour, mix
from bot.ui.drawing.palette import on_palette, ramp

# Places and lengths are in hundredths of the sprite's side.
OLD_FACE = (50, 86)
"""Between the columns of pips, so that it hides none."""
_REACH = 40
_INKED = bytes([0] * 16 + [255] * 240)


def colours(die: Die) -> tuple[Colour, Colour]:
    """The die's body and its ink."""
    if die.dropped:
        return DUSK, MIST
    return {True: (GOLD, NIGHT), False: (SLATE, IVORY), None: (IVORY, NIGHT)}[die.success]


def has_pips(die: Die) -> bool:
    return die.sides == 6 and die.face in PIPS


def die_sprite(die: Die, size: int) -> Image.Image:
    alike = replace(
        die,
        face=die.face if has_pips(die) else 0,
        sides=die.sides if die.sides in OUTLINES else 0,
        was=None if die.was is None else 0,
    )
    return _die_sprite(alike, size)


@lru_cache(maxsize=256)
def _die_sprite(die: Die, size: int) -> Image.Image:
    canvas = Canvas(100, 100, scale=size // 40 + 1)
    if die.selected:
        canvas.box(Box(2, 2, 98, 98), 22, None, SKY, weight=5)
    _rolled(canvas, die)
    _badges(canvas, die)
    return on_palette(canvas.square(size))


def _body(canvas: Canvas, sides: int, fill: Colour, down: float = 0) -> None:
    if sides == 6:
        canvas.box(Box.around((50, 50 + down), 74, 74), 16, fill)
        return
    canvas.shape([(50 + x * _REACH, 50 + down + y * _REACH) for x, y in OUTLINES.get(sides, TOKEN)], fill, 3)


def _rolled(canvas: Canvas, die: Die) -> None:
    body, ink = colours(die)
    if not die.dropped:
        _body(canvas, die.sides, mix(NIGHT, body, 0.5), down=4)
    _body(canvas, die.sides, body)
    if has_pips(die):
        for x, y in PIPS[die.face]:
            canvas.disc((50 + x * 18.5, 50 + y * 18.5), 9 if die.face == 1 else 6.8, ink)
    if die.dropped:
        canvas.line([(12, 12), (88, 88)], RED, 5)


def _badges(canvas: Canvas, die: Die) -> None:
    if die.success and not die.dropped:
        canvas.disc((84, 16), 16, NIGHT)
        canvas.disc((84, 16), 13, IVORY)
        canvas.tick((84, 16), 15, NIGHT)
    if die.was is not None:
        canvas.box(Box.around(OLD_FACE, 33, 33), 16, NIGHT)
        canvas.box(Box.around(OLD_FACE, 29, 28), 14, SKY)
    if die.marks:
        _warning(canvas, die.marks)


def _warning(canvas: Canvas, marks: int) -> None:
    sign: list[Point] = [(19, 5), (33, 29), (5, 29)] if marks == 1 else [(5, 6), (33, 6), (33, 29), (5, 29)]
    canvas.shape(sign, NIGHT, 7)
    canvas.shape(sign, RED, 4)
    for x, top in [(19, 12)] if marks == 1 else [(13.5, 8), (24.5, 8)]:
        canvas.line([(x, top), (x, 20)], IVORY, 4.5)
        canvas.disc((x, 27), 2.4, IVORY)


@lru_cache(maxsize=256)
def text_sprite(text: str, style: Style, ink: Colour, ground: Colour) -> tuple[Image.Image, Image.Image]:
    """The text on the palette, and a mask of where it has ink. Its capitals are centred on its height."""
    tall = 1.4 if text.isascii() else 2  # Thai and Arabic stack marks above and below their letters.
    sprite = Image.new("L", (round(style.width(text)) + 2, round(style.size * tall)))
    baseline = round(sprite.height / 2 + style.size * 0.33)
    style.write(ImageDraw.Draw(sprite), (1, baseline), text, 255)
    coverage = sprite.tobytes()
    return (
        Image.frombytes("P", sprite.size, coverage.translate(ramp(ground, ink))),
        Image.frombytes("L", sprite.size, coverage.translate(_INKED)),
    )
