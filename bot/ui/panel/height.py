"""Estimates whether a panel fits a phone. The figures are the practice table's, in pixels, at 390 wide."""

import math
from collections.abc import Sequence

from bot.ui.message.screen import Row
from bot.ui.panel.presenter import Panel

TALLEST = 560

_FRAME = 40 + 18 + 26 + 42
"""The header, the line that names a command, the card's margins, and the menu."""
_TEXT, _CARD, _SMALL, _FOOTER = (22, 38), (19.25, 42), (18.5, 45), (16.5, 46)
"""A line's height, and about how many characters it holds."""
_LAST_WORD = 3
"""The last line loses no room to a word that wraps."""
_ROW, _ROW_WIDTH, _PAUSE_WIDTH = 41, 322, 94
_MARKUP = str.maketrans("", "", "*~|\\")


def fits(panel: Panel, picture: int, *, with_result: bool) -> bool:
    """A result is one line above the gist. The card has no title, and no field that shows."""
    card = panel.card
    words = _TEXT[0] * with_result + _height(panel.gist, _TEXT) + _height(card.body, _CARD)
    footer = _height(card.footer, _FOOTER) + 6 if card.footer else 0
    return _FRAME + words + footer + picture + _ROW * _lines_of_controls(panel.rows) <= TALLEST


def _height(text: str, size: tuple[float, int]) -> float:
    total = 0.0
    for line in text.translate(_MARKUP).splitlines():
        height, room = _SMALL if line.startswith("-# ") else size
        total += height * max(math.ceil((len(line) - _LAST_WORD) / room), 1)
    return total


def _lines_of_controls(rows: Sequence[Row]) -> int:
    """Pause joins the last row of buttons, and a row wraps where it is too wide."""
    widths = [sum(34 + 7 * len(each.label) for each in row) if isinstance(row, list) else 1 for row in rows]
    *others, last = widths or [0]
    return sum(math.ceil(width / _ROW_WIDTH) for width in (*others, last + _PAUSE_WIDTH))
