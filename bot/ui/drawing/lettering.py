"""Fonts, what they can draw, and fitting text into a space."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont

SANS = "font_source_sans_pro/SourceSansPro-Semibold.ttf"
BOLD = "font_source_sans_pro/SourceSansPro-Bold.ttf"
SERIF = "font_source_serif_pro/SourceSerifPro-Semibold.ttf"

_NO_SUCH_CHARACTER = "\U0010ffff"
_PILED_ACCENTS = re.compile(r"(?<=[\u0300-\u036f])[\u0300-\u036f]+")


@lru_cache(maxsize=32)
def font(face: str, size: int) -> ImageFont.FreeTypeFont:
    package, name = face.split("/")
    # The other layout engine needs a system library, and so would differ from one host to the next.
    return ImageFont.truetype(
        str(files(package) / "files" / name), size, layout_engine=ImageFont.Layout.BASIC
    )


@lru_cache(maxsize=2048)
def _has(face: str, character: str) -> bool:
    probe = font(face, 20)
    return bytes(probe.getmask(character)) != bytes(probe.getmask(_NO_SUCH_CHARACTER))


def drawable(text: str, instead: str) -> str:
    """`text` without the emoji that the fonts lack, or `instead` if letters would be lost or nothing left.

    Half a name would mislead, so the stand-in should point to the message, which has the whole text.
    """
    text = _PILED_ACCENTS.sub("", unicodedata.normalize("NFC", text))
    lacking = {c for c in text if not c.isspace() and not _has(SANS, c)}
    if any(c.isalnum() for c in lacking):
        return instead
    # Between words an emoji may be one of them, as in "I ❤️ NY", so a dot keeps its place.
    pieces = "".join("\0" if c in lacking else c for c in text).split("\0")
    kept = " • ".join(" ".join(piece.split()) for piece in pieces if piece.strip())
    return kept if kept and (not lacking or any(c.isalnum() for c in kept)) else instead


@dataclass(frozen=True)
class Style:
    size: int
    face: str = SANS

    @property
    def leading(self) -> int:
        return round(self.size * 1.16)

    def font(self, text: str, scale: int = 1) -> ImageFont.FreeTypeFont:
        """The sans has letters that the serif lacks, so it stands in for it."""
        face = self.face if text.isascii() or all(_has(self.face, c) for c in text) else SANS
        return font(face, self.size * scale)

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
            end = max(text.rfind(" ", 0, end + 1), text.rfind("-", 0, end) + 1) or end
            lines.append(text[:end])
            text = text[end:].lstrip()
        return [*lines, self.clip(text, width)]

    def shrunk(self, text: str, width: float, least: int) -> "Style":
        """The largest style, down to `least`, in which `text` fits on one line."""
        styles = (replace(self, size=size) for size in range(self.size, least, -4))
        return next((style for style in styles if style.width(text) <= width), replace(self, size=least))

    def _fitting(self, text: str, width: float) -> int:
        too_long = bisect_right(range(len(text) + 1), width, key=lambda end: self.width(text[:end]))
        return max(too_long - 1, 1)


@lru_cache(maxsize=512)
def _width(style: Style, text: str) -> float:
    """A character that the fonts lack is given a likely width, for where a browser will draw it."""
    known = text if text.isascii() else "".join(c for c in text if _has(SANS, c))
    squares = sum(1 if unicodedata.east_asian_width(c) in "WF" else 0.55 for c in text if c not in known)
    return style.font(known).getlength(known) + squares * style.size
