"""What of a text can be drawn, fitting it into a space, and writing it."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import ImageDraw, ImageFont

from bot.games.text import normalized
from bot.ui.drawing.fonts import BOLD, OURS, SANS, SERIF, TITLING, can_shape, face_for, font, has
from bot.ui.drawing.look import Colour
from bot.ui.drawing.runs import JOINERS, runs
from bot.ui.message.mentions import readable
from bot.ui.message.text import without_spoilers

__all__ = ["BOLD", "SANS", "SERIF", "TITLING", "MissingFont", "Style", "drawable", "is_drawn_whole"]

_PILED_ACCENTS = re.compile(r"(?<=[\u0300-\u036f])[\u0300-\u036f]+")
_BETWEEN_WORDS = re.compile(r"(?<=-)|(?=[ เแโใไ])")
"""Thai has no spaces between its words, but these vowels always begin a syllable."""
_ENDS_NO_LINE = "เแโใไ「『（"
_STARTS_NO_LINE = "ะาำ、。，！？」』）ーっゃゅょッャュョ" + JOINERS
_VIRAMA = 9
"""The combining class of the sign that joins two consonants in India's scripts."""
_NOTO_SIZE = 0.9
"""Noto's letters are larger than ours at the same size."""


class MissingFont(Exception):
    """The host has no font for some letters. Half a name would mislead, so there is no picture."""


def drawable(text: str, instead: str) -> str:
    """`text` without spoilers or the emoji that the fonts lack, or `instead` if nothing is left.

    It raises `MissingFont`, so call it only while drawing.
    """
    text = without_spoilers(readable(text))
    if text.isascii():
        return " ".join(text.split()) or instead
    text = _composed(text)
    lacking = _lacking(text)
    if any(c.isalpha() for c in lacking):
        raise MissingFont
    # Between words an emoji may be one of them, as in "I ❤️ NY", so a dot keeps its place.
    pieces = "".join("\0" if c in lacking else c for c in text).split("\0")
    kept = " • ".join(" ".join(piece.split()) for piece in pieces if piece.strip(f" {JOINERS}"))
    return kept if kept and (not lacking or any(c.isalnum() for c in kept)) else instead


def is_drawn_whole(text: str) -> bool:
    return without_spoilers(text) == text and (text.isascii() or not _lacking(_composed(text)))


def _composed(text: str) -> str:
    return _PILED_ACCENTS.sub("", normalized("NFC", text))


def _lacking(text: str) -> set[str]:
    return {c for c in text if not c.isspace() and c not in JOINERS and not face_for(c)}


class _Piece(NamedTuple):
    text: str
    font: ImageFont.FreeTypeFont
    direction: Literal["ltr", "rtl"] | None = None

    @property
    def width(self) -> float:
        return self.font.getlength(self.text, direction=self.direction)


@dataclass(frozen=True)
class Style:
    size: int
    face: str = SANS

    @property
    def leading(self) -> int:
        return round(self.size * 1.16)

    def write(
        self,
        pen: ImageDraw.ImageDraw,
        baseline: tuple[float, float],
        text: str,
        ink: Colour | int,
        align: str = "l",
        scale: int = 1,
    ) -> None:
        """One line. `align` is "l", "m" or "r"."""
        x, y = baseline
        pieces = _pieces(self, text, scale)
        if len(pieces) > 1:
            x, align = x - sum(piece.width for piece in pieces) * "lmr".index(align) / 2, "l"
        for piece in pieces:
            pen.text((x, y), piece.text, ink, piece.font, anchor=f"{align}s", direction=piece.direction)
            x += piece.width if piece is not pieces[-1] else 0

    def width(self, text: str) -> float:
        return _width(self, text)

    def clip(self, text: str, width: float) -> str:
        if self.width(text) <= width:
            return text
        return text[: self._fitting(text, width - self.width("…"))].rstrip(" ,.;:") + "…"

    def wrap(self, text: str, width: float, most: int | None = None) -> list[str]:
        """Lines no wider than `width`. If there would be more than `most`, the last ends in an ellipsis."""
        lines: list[str] = []
        while self.width(text) > width and len(lines) + 1 != most:
            end = self._fitting(text, width)
            gaps = (gap.start() for gap in _BETWEEN_WORDS.finditer(text, 1))
            end = max((gap for gap in gaps if gap <= end), default=end)
            lines.append(text[:end])
            text = text[end:].lstrip()
        return [*lines, self.clip(text, width)]

    def shrunk(self, text: str, width: float, least: int) -> "Style":
        """The largest style, down to `least`, in which `text` fits on one line."""
        styles = (replace(self, size=size) for size in range(self.size, least, -4))
        return next((style for style in styles if style.width(text) <= width), replace(self, size=least))

    def _fitting(self, text: str, width: float) -> int:
        too_long = bisect_right(range(len(text) + 1), width, key=lambda end: self.width(text[:end]))
        end = max(too_long - 1, 1)
        return next((place for place in range(end, 0, -1) if _may_break(text, place)), end)


def _may_break(text: str, place: int) -> bool:
    """Never within a syllable, nor between a word and its punctuation."""
    before, after = text[place - 1], text[place : place + 1] or " "
    joined = unicodedata.category(after)[0] == "M" or unicodedata.combining(before) == _VIRAMA
    return not (joined or before in _ENDS_NO_LINE or after in _STARTS_NO_LINE)


def _pieces(style: Style, text: str, scale: int = 1) -> list[_Piece]:
    """From left to right. The sans has letters that the serif lacks, so it stands in for it."""
    size = style.size * scale
    for face in (style.face, SANS):
        if text.isascii() or all(has(face, character) for character in text):
            return [_Piece(text, font(face, size))]
    return [
        _Piece(
            run.text,
            font(run.face, size if run.face in OURS else round(size * _NOTO_SIZE), shaped=True),
            ("rtl" if run.backwards else "ltr") if can_shape() else None,
        )
        for run in runs(text)
    ]


@lru_cache(maxsize=512)
def _width(style: Style, text: str) -> float:
    return sum(piece.width for piece in _pieces(style, text))
