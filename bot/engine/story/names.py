"""Comparing the name on a proxy's message with a character's."""

import re
import unicodedata
from collections.abc import Iterator

from bot.games.text import APOSTROPHES, tidy, unaccented

_DASH = re.compile(r" [-–—]")
_IN_NAMES = "'.,&- "


def folded(name: str) -> str:
    """`name` without its case, accents or style of apostrophe."""
    return unaccented(tidy(name).casefold().translate(APOSTROPHES))


def readings(shown: str) -> Iterator[str]:
    """A proxy's name, folded, and then what is left of it without each thing that could be a tag.

    A tag starts at a bracket, bar, dash, emoji or other sign. A further word is not one: Mara Voss
    may be someone other than Mara.
    """
    name = folded(shown)
    yield name
    for end in range(len(name) - 1, 0, -1):
        if _is_sign(name[end]) or _DASH.match(name, end):
            yield name[:end].rstrip()


def _is_sign(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "PS" and letter not in _IN_NAMES
