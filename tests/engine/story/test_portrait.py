import random
import struct
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageOps

from bot.engine.story.images import decoding
from bot.engine.story.images.decoding import MOST_BYTES
from bot.engine.story.images.portrait import checked_portrait, portrait_from, together
from bot.games.protocol import Refusal
from testkit.pictures import huge_webp, saved

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def red_over_blue():
    image = Image.new("RGB", (300, 300), RED)
    image.paste(BLUE, (0, 150, 300, 300))
    return image


def top_and_bottom(portrait):
    image = Image.open(BytesIO(portrait))
    assert (image.format, image.size) == ("JPEG", (512, 512))
    return [pytest.approx(image.getpixel((256, y)), abs=8) for y in (40, 470)]


def claiming(width, height, **options):
    """A JPEG whose header gives that size. A decoder fills in the pixels that are missing."""
    small = saved(Image.new("RGB", (17, 19), "grey"), "JPEG", **options)
    return small.replace(struct.pack(">HH", 19, 17), struct.pack(">HH", height, width))


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "RGBA"), ("WEBP", "RGB"), ("AVIF", "RGB"), ("GIF", "P")],
)
def test_each_ordinary_kind_of_picture_makes_the_same_portrait(kind, mode):
    assert top_and_bottom(portrait_from(saved(red_over_blue().convert(mode), kind))) == [RED, BLUE]


@pytest.mark.parametrize(("orientation", "undoing"), [(1, 1), (3, 3), (6, 8), (8, 6)])
def test_a_standing_figure_is_turned_upright_keeps_its_head_and_loses_its_metadata(orientation, undoing):
    figure = Image.new("RGB", (200, 600), BLUE)
    figure.paste(RED, (0, 15, 200, 80))
    figure.getexif()[ExifTags.Base.Orientation] = undoing
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = orientation, "Ada at home"
    photo = saved(ImageOps.exif_transpose(figure), "JPEG", exif=exif, comment="Ada at home")
    made = portrait_from(photo)
    assert top_and_bottom(made) == [RED, BLUE]
    assert photo.count(b"Ada at home") == 2
    assert b"Ada at home" not in made


def test_a_mistyped_exif_tag_does_not_stop_a_photo_being_turned_upright():
    orientation = struct.pack("<HHIHH", ExifTags.Base.Orientation, 3, 1, 6, 0)
    resolution_as_text = struct.pack("<HHI4s", ExifTags.Base.XResolution, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + orientation + resolution_as_text + bytes(4)
    assert top_and_bottom(portrait_from(saved(red_over_blue().rotate(90), "JPEG", exif=exif))) == [RED, BLUE]


def test_exif_that_is_cut_short_is_passed_over():
    assert top_and_bottom(portrait_from(saved(red_over_blue(), "PNG", exif=b"Exif\0\0II*\0"))) == [RED, BLUE]


def test_a_drawing_with_no_background_is_put_on_white():
    assert top_and_bottom(portrait_from(saved(Image.new("RGBA", (40, 90)), "PNG"))) == [WHITE, WHITE]


@pytest.mark.parametrize("size", [(16320, 12240), (65000, 1000)])
def test_the_largest_photos_and_panoramas_are_taken(size):
    assert top_and_bottom(portrait_from(claiming(*size))) == [(128, 128, 128)] * 2


@pytest.mark.parametrize(("kind", "size"), [("PNG", (5000, 5000)), ("WEBP", (2160, 3240))])
def test_a_picture_at_its_formats_limit_is_decoded_within_the_memory_allowed(kind, size):
    upload = saved(Image.new("RGB", size, RED), kind, compress_level=1, method=0)
    assert top_and_bottom(portrait_from(upload)) == [RED, RED]


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (lambda: b"", "not a JPEG"),
        (lambda: saved(red_over_blue(), "TIFF"), "not a JPEG"),
        (lambda: saved(red_over_blue(), "JPEG")[:900], "damaged"),
        (lambda: saved(Image.new("1", (5100, 5100)), "PNG"), "PNG picture has more than 25 megapixels"),
        (huge_webp, "WebP picture has more than 7 megapixels"),
        (lambda: claiming(8000, 6000, progressive=True), "progressive and has more than 26 megapixels"),
        (lambda: bytes(MOST_BYTES + 1), "25 MiB"),
    ],
)
def test_what_cannot_be_a_portrait_is_refused_with_its_cause(upload, cause):
    with pytest.raises(Refusal, match=cause):
        portrait_from(upload())


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a limit on memory")
def test_a_picture_within_the_limits_that_would_still_take_too_much_memory_is_refused():
    """Its first scan has one colour of three, so the decoder would hold all 200 megapixels."""
    head = claiming(16320, 12240).partition(b"\xff\xda")[0]
    with pytest.raises(Refusal, match="more memory"):
        portrait_from(head + b"\xff\xda\0\x08\1\1\0\0\x3f\0" + b"\xff\xd9")


def test_a_picture_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(decoding, "MOST_SECONDS", 0)
    with pytest.raises(Refusal, match="too long"):
        portrait_from(saved(red_over_blue(), "PNG"))


def test_pictures_that_arrive_together_are_decoded_one_at_a_time(monkeypatch):
    running, run = [], subprocess.run

    def timed(*command, **options):
        began, made = time.monotonic(), run(*command, **options)
        running.append((began, time.monotonic()))
        return made

    monkeypatch.setattr(subprocess, "run", timed)
    with ThreadPoolExecutor() as threads:
        list(threads.map(portrait_from, [saved(red_over_blue(), "PNG")] * 2))
    (_, first_ended), (second_began, _) = sorted(running)
    assert first_ended <= second_began


def test_an_import_leaves_our_own_portraits_as_they_are_and_remakes_any_other():
    noise = saved(Image.frombytes("1", (512, 512), random.Random(0).randbytes(2**15)), "PNG")
    ours, older = portrait_from(noise), saved(red_over_blue().resize((256, 256)), "JPEG")
    assert checked_portrait(ours) == checked_portrait(noise) == ours
    assert checked_portrait(older) == older


def test_a_couples_picture_shows_the_whole_of_an_older_portrait_and_of_a_new_one():
    older, new = (saved(red_over_blue().resize((side, side)), "JPEG") for side in (256, 512))
    both = Image.open(BytesIO(together(older, new))).convert("RGB")
    seen = [both.getpixel(at) for at in ((78, 30), (70, 120), (177, 130), (177, 230))]
    assert [pytest.approx(each, abs=8) for each in seen] == [RED, BLUE, RED, BLUE]
