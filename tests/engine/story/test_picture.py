import random
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from bot.engine.story.images.picture import checked_picture, picture_from
from testkit.pictures import saved
from tests.engine.story.test_portrait import BLUE, RED, claiming, red_over_blue


def opened(upload):
    return Image.open(BytesIO(picture_from(upload)))


def test_a_photo_is_turned_upright_and_kept_whole_without_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ada at home"
    lying = red_over_blue().resize((1000, 2000)).rotate(90, expand=True)
    made = picture_from(saved(lying, "JPEG", exif=exif, progressive=True))
    image = Image.open(BytesIO(made))
    assert (image.size, image.mode, "progressive" in image.info) == ((800, 1600), "RGB", False)
    assert [pytest.approx(image.getpixel((400, y)), abs=8) for y in (0, 1599)] == [RED, BLUE]
    assert b"Ada at home" not in made


def test_a_small_picture_is_not_enlarged():
    assert opened(saved(Image.new("P", (40, 1)), "GIF")).size == (40, 1)


def test_the_largest_pictures_are_decoded_within_the_memory_allowed():
    assert opened(claiming(16320, 12240)).size == (1600, 1200)
    assert opened(claiming(5090, 5090, progressive=True)).size == (1600, 1600)
    assert opened(saved(Image.new("RGB", (5220, 4780), RED), "PNG", compress_level=1)).size == (1600, 1465)


def test_even_noise_is_stored_in_600_kb_and_an_import_leaves_only_our_own_as_they_are():
    noise = saved(Image.frombytes("L", (1600, 1600), random.Random(0).randbytes(1600**2)), "JPEG")
    ours = checked_picture(noise)
    assert len(ours) <= 600_000 < len(noise)
    assert checked_picture(ours) is ours
    assert b"Ada at home" not in checked_picture(saved(red_over_blue(), "JPEG", comment="Ada at home"))
