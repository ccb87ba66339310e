from io import BytesIO

import pytest
from PIL import ExifTags, Image

from bot.engine.story.portrait import MOST_BYTES, checked_portrait, portrait_from
from bot.games.protocol import Refusal

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def red_over_blue():
    image = Image.new("RGB", (300, 300), RED)
    image.paste(BLUE, (0, 150, 300, 300))
    return image


def top_and_bottom(portrait):
    image = Image.open(BytesIO(portrait))
    assert (image.format, image.size) == ("JPEG", (256, 256))
    return [pytest.approx(image.getpixel((128, y)), abs=8) for y in (20, 235)]


@pytest.mark.parametrize(
    ("kind", "mode"), [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "RGBA"), ("WEBP", "RGB"), ("GIF", "P")]
)
def test_each_ordinary_kind_of_picture_makes_the_same_portrait(kind, mode):
    assert top_and_bottom(portrait_from(saved(red_over_blue().convert(mode), kind))) == [RED, BLUE]


def test_a_phones_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ada at home"
    portrait = portrait_from(saved(red_over_blue().rotate(90), "JPEG", exif=exif, comment="Ada at home"))
    assert top_and_bottom(portrait) == [RED, BLUE]
    assert b"Ada at home" not in portrait


def test_a_drawing_with_no_background_is_put_on_white():
    assert top_and_bottom(portrait_from(saved(Image.new("RGBA", (40, 90)), "PNG"))) == [WHITE, WHITE]


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (lambda: b"", "not a JPEG"),
        (lambda: saved(red_over_blue(), "TIFF"), "not a JPEG"),
        (lambda: saved(red_over_blue(), "JPEG")[:900], "damaged"),
        (lambda: saved(Image.new("1", (5001, 5000)), "PNG"), "25 megapixels"),
        (lambda: bytes(MOST_BYTES + 1), "10 MiB"),
    ],
)
def test_what_cannot_be_a_portrait_is_refused_with_its_cause(upload, cause):
    with pytest.raises(Refusal, match=cause):
        portrait_from(upload())


def test_an_import_leaves_our_own_portrait_as_it_is_and_remakes_any_other():
    ours = portrait_from(drawing := saved(red_over_blue(), "PNG"))
    assert checked_portrait(ours) == checked_portrait(drawing) == ours
