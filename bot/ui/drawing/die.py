"""One die: its alt text, and its shape."""

import math
from dataclasses import dataclass

from bot.language import trc
from bot.ui.drawing.canvas import Point


@dataclass(frozen=True)
class Die:
    face: int
    sides: int = 6
    success: bool | None = None
    """Gold with a tick if true, dark if false, and plain ivory where nothing is being judged."""
    selected: bool = False
    was: int | None = None
    """The face before a re-roll."""
    dropped: bool = False
    marks: int = 0
    """On how many tracks this number is marked: one brings a complication, two a severe one."""

    def __str__(self) -> str:
        notes = (
            self.sides != 6 and f"d{self.sides}",
            self.success and trc("a die", "success"),
            self.was is not None and trc("a die", "was {face}", face=self.was),
            self.selected and trc("a die", "selected"),
            self.dropped and trc("a die", "dropped"),
            self.marks == 1 and trc("a die", "marked"),
            self.marks > 1 and trc("a die", "marked twice"),
        )
        described = ", ".join(note for note in notes if isinstance(note, str))
        return f"{self.face} ({described})" if described else str(self.face)


def _regular(corners: int, radius: float, down: float = 0) -> tuple[Point, ...]:
    angles = (math.tau * corner / corners for corner in range(corners))
    return tuple((radius * math.sin(angle), down - radius * math.cos(angle)) for angle in angles)


# Shapes are centred on the origin and reach about 1 from it.
OUTLINES: dict[int, tuple[Point, ...]] = {
    4: ((0, -1.02), (1.04, 0.8), (-1.04, 0.8)),
    6: ((-0.86, -0.86), (0.86, -0.86), (0.86, 0.86), (-0.86, 0.86)),
    8: ((0, -1.04), (1, 0), (0, 1.04), (-1, 0)),
    10: ((0, -1.04), (0.96, 0.08), (0.9, 0.44), (0, 1), (-0.9, 0.44), (-0.96, 0.08)),
    12: _regular(5, 1.04, down=0.08),
    20: _regular(6, 1.02),
}
TOKEN = _regular(36, 0.94)
"""The outline of a die that has no familiar one."""

PIPS: dict[int, tuple[Point, ...]] = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: ((-1, -1), (1, -1), (-1, 1), (1, 1)),
    5: ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)),
    6: ((-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)),
}
