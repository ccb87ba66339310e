"""The colours of every picture: ivory and gold on night blue, which stands out in either Discord theme."""

from typing import NamedTuple

Colour = tuple[int, int, int]

WIDTH = 600
"""Of every picture. A phone shows it at half this, so nothing that matters is set below 20."""
MARGIN = 20

NIGHT: Colour = (28, 24, 52)
DUSK: Colour = (48, 44, 80)
SLATE: Colour = (88, 84, 124)
MIST: Colour = (184, 180, 212)
IVORY: Colour = (248, 244, 232)
GOLD: Colour = (252, 200, 84)
ROSE: Colour = (252, 132, 160)
RED: Colour = (216, 52, 68)
SKY: Colour = (100, 212, 244)


class Scheme(NamedTuple):
    """For a picture that is drawn both for the channel and for the book."""

    ground: Colour
    ink: Colour
    quiet: Colour
    rule: Colour


ON_SCREEN = Scheme(NIGHT, IVORY, MIST, SLATE)
ON_PAPER = Scheme((255, 255, 255), NIGHT, SLATE, MIST)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def css(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"
