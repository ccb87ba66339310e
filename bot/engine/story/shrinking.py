"""A program that reads a picture and writes a portrait: a small square JPEG with nothing else in it.

A few bytes can make a decoder take gigabytes, whatever size the file claims. So this runs as a process of
its own, which can be capped and stopped, and which gives its memory back. It imports nothing of the bot's,
so that it starts quickly.
"""

import json
import struct
import sys
from contextlib import suppress
from io import BytesIO

from PIL import AvifImagePlugin, ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

SIDE = 512
NOT_A_PICTURE, TOO_MANY_PIXELS, TOO_MANY_PROGRESSIVE = 3, 4, 5
"""Exit statuses for a refusal. It then writes the details as JSON, and the bot words them."""

_MOST_MEMORY = 140 * 2**20
_MEGAPIXELS = {"JPEG": 250, "PNG": 25, "GIF": 25, "WebP": 7, "AVIF": 8}
"""Only a JPEG can be decoded at a fraction of its size. These many of the others take about 100 MB."""
_PROGRESSIVE_MEGABYTES = 78
_BAND = 128
"""Rows that are converted at a time, so that there is never a second copy of the whole picture."""
_ABOVE_THE_CUT = 0.03
"""Of what a tall picture loses. A standing figure's head is near the top."""


class _Refused(Exception):
    def __init__(self, status: int, **details: str | int) -> None:
        self.status, self.details = status, details


def _opened(upload: bytes) -> Image.Image:
    for kind, most in _MEGAPIXELS.items():
        Image.MAX_IMAGE_PIXELS = most * 10**6 // 2  # Pillow refuses at twice this, before it takes memory.
        try:
            with suppress(UnidentifiedImageError):
                return Image.open(BytesIO(upload), formats=[kind])
        except Image.DecompressionBombError:
            raise _Refused(TOO_MANY_PIXELS, kind=kind, megapixels=most) from None
    raise _Refused(NOT_A_PICTURE)


def _check_progressive(image: JpegImageFile) -> None:
    """Its decoder holds two bytes for each sample of each colour, however small the result."""
    samples = [across * down for _, across, down, _ in image.layer]
    most = _PROGRESSIVE_MEGABYTES * max(samples) // (2 * sum(samples))
    if image.width * image.height > most * 10**6:
        raise _Refused(TOO_MANY_PROGRESSIVE, megapixels=most)


def _orientation(image: Image.Image) -> int:
    with suppress(SyntaxError, ValueError, struct.error):  # A picture with broken EXIF is still a picture.
        if (orientation := image.getexif().get(ExifTags.Base.Orientation, 1)) in range(1, 9):
            return int(orientation)
    return 1


def _square(image: Image.Image) -> Image.Image:
    """It is cut as it lies, and turned upright once it is small."""
    wanted = max(
        1, min(SIDE, 4 * SIDE * min(image.size) // max(image.size))
    )  # A panorama makes do with less.
    image.draft(None, (wanted, wanted))
    image.load()
    orientation, side = _orientation(image), min(image.size)
    before = 1 - _ABOVE_THE_CUT if orientation in (3, 4, 7, 8) else _ABOVE_THE_CUT
    across, down = (before, 0.5) if orientation >= 5 else (0.5, before)
    left, top = round((image.width - side) * across), round((image.height - side) * down)
    narrow = Image.new("CMYK" if image.mode == "CMYK" else "RGBA", (SIDE, side))
    for row in range(0, side, _BAND):
        band = image.crop((left, top + row, left + side, top + min(row + _BAND, side)))
        if band.mode == "I;16":  # Converting would clip its levels at 255, not scale them.
            band = band.point(lambda level: level / 257).convert("L")
        narrow.paste(
            band.convert(narrow.mode).resize((SIDE, band.height), Image.Resampling.LANCZOS), (0, row)
        )
    image.close()
    square = narrow.resize((SIDE, SIDE), Image.Resampling.LANCZOS)
    square.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(square)


def _portrait(upload: bytes) -> bytes:
    image = _opened(upload)
    if isinstance(image, JpegImageFile) and image.info.get("progressive"):
        _check_progressive(image)
    square = _square(image)
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            screen, mode = ImageCms.createProfile("sRGB"), "RGBA" if square.mode == "RGBA" else "RGB"
            square = ImageCms.profileToProfile(square, BytesIO(profile), screen, outputMode=mode) or square
    # A new canvas has none of the original's metadata, and gives a transparent drawing its paper.
    portrait, stored = Image.new("RGBA", square.size, "white"), BytesIO()
    portrait.alpha_composite(square.convert("RGBA"))
    portrait.convert("RGB").save(stored, "JPEG", quality=85, optimize=True)
    return stored.getvalue()


if __name__ == "__main__":
    if sys.platform == "linux":  # No other system enforces the limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1  # Each thread's stack would count towards it.
    try:
        sys.stdout.buffer.write(_portrait(sys.stdin.buffer.read()))
    except _Refused as refused:
        json.dump(refused.details, sys.stdout)
        sys.exit(refused.status)
