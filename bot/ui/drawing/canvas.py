"""A surface for smooth shapes. Pillow draws jagged ones, so it is drawn large and then reduced."""

import io
import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.ui.drawing.lettering import Style
from bot.ui.drawing.look import ON_PAPER, ON_SCREEN, WIDTH, Colour

Point = tuple[float, float]

_HEART = [
    (
        math.sin(t) ** 3 / 2,
        (5 * math.cos(2 * t) - 13 * math.cos(t) + 2 * math.cos(3 * t) + math.cos(4 * t) - 2.5) / 32,
    )
    for t in (math.tau * step / 60 for step in range(60))
]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, right: float, down: float) -> "Box":
        return Box(self.left + right, self.top + down, self.right + right, self.bottom + down)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Canvas:
    scheme = ON_SCREEN

    def __init__(self, width: float, height: float, scale: int = 2) -> None:
        self._scale = scale
        self._image = Image.new("RGB", (round(width) * scale, round(height) * scale), self.scheme.ground)
        self._pen = ImageDraw.Draw(self._image)

    def box(
        self, box: Box, radius: float, fill: Colour | None, edge: Colour | None = None, weight: float = 2
    ) -> None:
        corners = [self._scaled(side) for side in box]
        self._pen.rounded_rectangle(corners, self._scaled(radius), fill, edge, self._scaled(weight))

    def disc(self, centre: Point, radius: float, fill: Colour) -> None:
        x, y = centre
        self._pen.circle((x * self._scale, y * self._scale), radius * self._scale, fill)

    def line(self, points: Sequence[Point], colour: Colour, weight: float) -> None:
        self._pen.line(self._path(points), colour, self._scaled(weight))
        for point in points:
            self.disc(point, (weight - 1 / self._scale) / 2, colour)

    def shape(self, points: Sequence[Point], fill: Colour, rounding: float = 0) -> None:
        """A polygon, grown by `rounding` all round so that its corners are soft."""
        self._pen.polygon(self._path(points), fill)
        if rounding:
            self.line([*points, points[0]], fill, rounding * 2)

    def tick(self, centre: Point, size: float, colour: Colour) -> None:
        x, y = centre
        stroke = ((-0.45, 0.03), (-0.14, 0.34), (0.45, -0.32))
        self.line([(x + dx * size, y + dy * size) for dx, dy in stroke], colour, size * 0.24)

    def heart(self, centre: Point, size: float, colour: Colour) -> None:
        self.shape([(centre[0] + x * size, centre[1] + y * size) for x, y in _HEART], colour)

    def text(self, at: Point, text: str, style: Style, colour: Colour, align: str = "m") -> None:
        """One line, with its capitals centred on `at`'s height. `align` is "l", "m" or "r"."""
        baseline = at[0] * self._scale, (at[1] + style.size * 0.33) * self._scale
        style.write(self._pen, baseline, text, colour, align, self._scale)

    def lines(self, at: Point, lines: Sequence[str], style: Style, colour: Colour, align: str = "m") -> None:
        """Several lines, centred together on `at`'s height."""
        for number, line in enumerate(lines):
            down = (number - (len(lines) - 1) / 2) * style.leading
            self.text((at[0], at[1] + down), line, style, colour, align)

    def square(self, size: int) -> Image.Image:
        return self._image.resize((size, size), Image.Resampling.BOX)

    def png(self, *, exact_colours: bool = True) -> bytes:
        """With a palette in place of exact colours, it takes half the time and a third of the bytes."""
        file, image = io.BytesIO(), self._image.reduce(self._scale)
        if not exact_colours:
            image = image.quantize(method=Image.Quantize.FASTOCTREE)
        image.save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _scaled(self, length: float) -> int:
        return round(length * self._scale)

    def _path(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]


class Paper(Canvas):
    """For a book: opaque, and at 400 pixels to the inch across a page too fine to need smoothing."""

    scheme = ON_PAPER

    def __init__(self, height: float) -> None:
        super().__init__(WIDTH, height, scale=3)

    def line(self, points: Sequence[Point], colour: Colour, weight: float) -> None:
        self._pen.line(self._path(points), colour, self._scaled(weight), joint="curve")

    def printable(self) -> bytes:
        file, image = io.BytesIO(), self._image.quantize(64, Image.Quantize.FASTOCTREE)
        # The paper was averaged with the tints nearest to it, and a press would print that as a grey box.
        palette, paper = image.getpalette() or [], 3 * image.tobytes()[0]
        palette[paper : paper + 3] = self.scheme.ground
        image.putpalette(palette)
        image.save(file, "PNG")
        return file.getvalue()
