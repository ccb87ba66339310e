"""The palette that all sprites share. A picture on it encodes about ten times faster than one in RGB."""

import math
from functools import cache

from PIL import Image

from bot.ui.drawing.look import DUSK, GOLD, IVORY, MIST, NIGHT, RED, ROSE, SKY, SLATE, Colour, mix

_STEPS = 8
_BLENDS = (
    *((NIGHT, colour) for colour in (IVORY, GOLD, MIST, SLATE, ROSE, RED, SKY)),
    *((IVORY, colour) for colour in (SLATE, RED)),
    (GOLD, RED),
    (DUSK, MIST),
)
"""The pairs of colours that meet at an edge."""
_COLOURS = list(dict.fromkeys(mix(a, b, step / _STEPS) for a, b in _BLENDS for step in range(_STEPS + 1)))

PALETTE = b"".join(map(bytes, _COLOURS))


def index(colour: Colour) -> int:
    return _COLOURS.index(colour)


@cache
def ramp(ground: Colour, ink: Colour) -> bytes:
    """For each level of coverage from 0 to 255, the palette's nearest blend of `ink` over `ground`."""
    steps = [_nearest(mix(ground, ink, step / _STEPS)) for step in range(_STEPS + 1)]
    return bytes(steps[round(level * _STEPS / 255)] for level in range(256))


def _nearest(colour: Colour) -> int:
    return index(min(_COLOURS, key=lambda other: math.dist(colour, other)))


def on_palette(image: Image.Image) -> Image.Image:
    holder = Image.new("P", (1, 1))
    holder.putpalette(PALETTE)
    return image.quantize(palette=holder, dither=Image.Dither.NONE)
