"""How much of a PDF a piece of the manuscript will take, judged without setting it."""

import html
import math
import re
import unicodedata
from collections.abc import Mapping

from bot.ui.keepsake.markup import IMAGE

CHAPTER_PAGES = 1.0
"""Its heading, its line in the contents, and what is left empty of its last page."""
_LINES_A_PAGE = 32.6
_LETTERS_A_LINE = 61
_ELEMENTS_A_LINE = 5
"""Typst's memory grows with these too, so text that keeps changing style counts as longer than it is."""
_LINE_END = re.compile(r"</(?:p|li|pre|h\d|figcaption)>|<br/>")
_TAG = re.compile(r"<[^<>]*>")
_SPACE_AROUND = {
    'class="speaker"': 1,
    'class="ornament"': 2,
    "<hr": 2,
    "<header": 2,
    'class="thread': 2,
    'class="aside': 1,
    'class="member': 3,
    'class="answer': 2,
    'class="h': 1,
    "<blockquote": 1,
    "<pre": 1,
    "<ul": 1,
    "<ol": 1,
    'class="portrait"': 7,
    "<figure": 22,
    "<spoiler>": 1.6,
}
"""In lines. A spoiler has a note of its own, and a picture may leave a gap on the page before."""


def pages(xhtml: str) -> float:
    paragraphs = (html.unescape(_TAG.sub("", each)) for each in _LINE_END.split(xhtml)[:-1])
    lines = sum(max(1, math.ceil(_width(each) / _LETTERS_A_LINE)) for each in paragraphs)
    lines = max(lines, xhtml.count("</") // _ELEMENTS_A_LINE)
    return (lines + sum(xhtml.count(mark) * space for mark, space in _SPACE_AROUND.items())) / _LINES_A_PAGE


def file_bytes(xhtml: str, images: Mapping[str, bytes]) -> int:
    """Apart from the fonts."""
    return 2 * len(xhtml.encode()) + sum(len(images[name]) for name in IMAGE.findall(xhtml))


def _width(text: str) -> float:
    """In lower-case Latin letters."""
    return len(text) if text.isascii() else sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter < "\u0370" or "\u2000" <= letter < "\u2070":
        return 1
    if letter > "\u2600" and unicodedata.category(letter).startswith("S"):
        return 15  # A symbol may be printed as its name.
    if unicodedata.category(letter).startswith("M"):
        return 0.3
    return 2.4 if unicodedata.east_asian_width(letter) in "WF" else 1.2
