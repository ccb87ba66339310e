"""Looking at pictures and pages as a test can."""

import io
from contextlib import contextmanager
from html.parser import HTMLParser
from unittest.mock import patch

import pytest
from PIL import Image

from bot.ui.drawing import fonts, lettering

needs_noto = pytest.mark.skipif(bool(fonts.missing_scripts()), reason="needs the Noto fonts and FriBiDi")


@contextmanager
def fonts_looked_up_afresh():
    def forget():
        for cached in (fonts.font, fonts.can_shape, fonts.face_for, lettering._width):
            cached.cache_clear()

    forget()
    try:
        yield
    finally:
        forget()


@contextmanager
def without_system_fonts():
    with fonts_looked_up_afresh(), patch.object(fonts, "_installed", return_value=None):
        yield


def seen(picture):
    return Image.open(io.BytesIO(picture.draw())).convert("RGB")


def area(image, colour):
    return {found: count for count, found in image.getcolors(2**20)}.get(colour, 0)


def blots(image, colour, least=20):
    """The sizes of the separate patches of one colour, leaving out specks."""
    pixels = image.load()
    left = {(x, y) for x in range(image.width) for y in range(image.height) if pixels[x, y] == colour}
    sizes = []
    while left:
        patch = [left.pop()]
        for x, y in patch:
            beside = left & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            left -= beside
            patch += beside
        sizes.append(len(patch))
    return [size for size in sizes if size >= least]


class ParsedBook(HTMLParser):
    """A page's tags, its attributes, and the text that a reader sees."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self._text = [], [], []
        before, _, rest = html.partition("<style>")
        self.style, _, after = rest.partition("</style>")
        self.feed(before + after)
        self.text = " ".join("".join(self._text).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self._text.append(data)

    @property
    def labels(self):
        return [value for name, value in self.attributes if name == "aria-label"]

    def tells_in_order(self, *phrases):
        rest = self.text
        for phrase in phrases:
            assert phrase in rest, f"{phrase!r} is missing or out of order"
            rest = rest.partition(phrase)[2]
        return True
