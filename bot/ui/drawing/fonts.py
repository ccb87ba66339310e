"""Which font draws a character: one of ours for Latin, Greek and Cyrillic, or else the system's Noto."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from PIL import ImageFont, features

SANS = "font_source_sans_pro/SourceSansPro-Semibold.ttf"
BOLD = "font_source_sans_pro/SourceSansPro-Bold.ttf"
SERIF = "font_source_serif_pro/SourceSerifPro-Semibold.ttf"
TITLING = "font_source_serif_pro/SourceSerifPro-Semibold.otf"
"""The same serif, for covers. In the TrueType file, Pillow finds curly quotation marks too narrow."""
OURS = (SANS, BOLD, SERIF, TITLING)

_MANY_SCRIPTS = ("NotoSans-Bold.ttf", "NotoSansCJK-Bold.ttc")
# Not translated: only the host reads these.
_SAMPLES = {"Japanese": "あ", "Korean": "한", "Arabic": "ب", "Hebrew": "ש", "Thai": "ก", "Hindi": "क"}
_NO_SUCH_CHARACTER = "\U0010ffff"


@lru_cache(maxsize=64)
def font(face: str, size: int, *, shaped: bool = False) -> ImageFont.FreeTypeFont:
    """Shaping needs a system library, so text that can do without it looks the same on every host."""
    if face in OURS:
        package, name = face.split("/")
        face = str(files(package) / "files" / name)
    layout = ImageFont.Layout.RAQM if shaped and can_shape() else ImageFont.Layout.BASIC
    return ImageFont.truetype(face, size, layout_engine=layout)


@cache
def can_shape() -> bool:
    """Pillow's wheels shape text once the system has FriBiDi."""
    return bool(features.check("raqm"))


@lru_cache(maxsize=4096)
def has(face: str, character: str) -> bool:
    probe = font(face, 20)
    return bytes(probe.getmask(character)) != bytes(probe.getmask(_NO_SUCH_CHARACTER))


@lru_cache(maxsize=4096)
def face_for(character: str) -> str | None:
    if has(SANS, character):
        return SANS
    if unicodedata.category(character)[0] not in "LMNP":
        return None
    if not can_shape() and unicodedata.east_asian_width(character) not in "WFH":
        return None  # It may need to join, stack or run from the right, which East Asia's scripts do not.
    # Unicode's name for a letter starts with its script, and so does the name of Noto's font for it.
    script = unicodedata.name(character, "").partition(" ")[0].title()  # Not translated: a file's name.
    filenames = (f"NotoSans{script}-Bold.ttf", f"NotoSans{script}-Regular.ttf", *_MANY_SCRIPTS)
    installed = filter(None, map(_installed, filenames))
    return next((face for face in installed if has(face, character)), None)


def missing_scripts() -> list[str]:
    """Those of the commonest scripts that this host cannot draw."""
    return [script for script, letter in _SAMPLES.items() if not face_for(letter)]


@lru_cache(maxsize=512)
def _installed(filename: str) -> str | None:
    """Pillow looks through the system's font folders."""
    try:
        return str(ImageFont.truetype(filename).path)
    except OSError:
        return None
