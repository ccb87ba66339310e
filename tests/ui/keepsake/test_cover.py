import io
import zipfile
from dataclasses import replace
from itertools import product

import pytest
from PIL import Image

from bot.ui.drawing.colours import READABLE, contrast
from bot.ui.drawing.lettering import TITLING, Style
from bot.ui.keepsake.blocks import Cover, Face
from bot.ui.keepsake.cover import cover_picture, palette_of
from bot.ui.keepsake.epub import epub
from bot.ui.keepsake.web_page import web_page
from tests.support.stories import party

COVER = Cover("Salt and Flour", "A story", ["Ada"], "Told by Ada")
CORNERS = ((255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 0, 255))


def palette(*colours):
    return palette_of(replace(COVER, faces=[Face(0, "M", colour) for colour in colours]))


def test_a_covers_words_can_be_read_whatever_its_characters_colours():
    for pair in product(product((0, 128, 255), repeat=3), repeat=2):
        made = palette(*pair)
        inks_on_grounds = product((made.accent, made.soft), (made.top, made.bottom))
        assert min(contrast(*each) for each in inks_on_grounds) >= READABLE, pair


def test_a_cover_takes_its_colours_from_both_characters():
    made = palette((200, 30, 30), (30, 30, 200))
    assert (max(made.top), max(made.bottom)) == (made.top[0], made.bottom[2])


@pytest.mark.parametrize("size", [(1600, 400), (500, 1600)])
def test_no_corner_of_a_cover_picture_is_cut_off(size):
    picture, file = Image.new("RGB", size, "grey"), io.BytesIO()
    for corner, colour in zip(product((0, size[0] - 64), (0, size[1] - 64)), CORNERS, strict=True):
        picture.paste(Image.new("RGB", (64, 64), colour), corner)
    picture.save(file, "JPEG")
    drawn = Image.open(io.BytesIO(cover_picture(replace(COVER, picture=file.getvalue()), "")))
    stark = drawn.point(lambda value: 0 if value < 20 else 255 if value > 235 else 128)
    assert set(CORNERS) <= {colour for count, colour in stark.getcolors() if count > 400}


def test_only_the_first_volume_has_the_dedication():
    (volume,) = party().volumes()
    book = replace(volume.book, cover=replace(volume.book.cover, dedication="For <Sam>"))
    for number in (1, 2):
        made = replace(volume, book=book, number=number)
        with zipfile.ZipFile(io.BytesIO(epub(made))) as archive:
            assert ("book/dedication.xhtml" in archive.namelist()) == (number == 1)
        assert (b"For &lt;Sam&gt;" in web_page(made)) == (number == 1)


def test_a_titles_quotation_marks_have_room_for_both_strokes():
    style = Style(100, TITLING)
    assert style.width("“") > 1.5 * style.width("‘")
