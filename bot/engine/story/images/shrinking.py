"""A program that reads an upload and writes a portrait or a book's picture: a JPEG with nothing else in it.

A few bytes can make a decoder take gigabytes, whatever size the file claims. So this runs as a process of
its own, which can be capped and stopped, and which gives its memory back. It imports nothing of the bot's,
so that it starts quickly.
"""

import json
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO

from PIL import AvifImagePlugin, ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

PORTRAIT_SIDE = 512
LONGEST_SIDE, LARGEST_STORED = 1600, 600_000
"""Of a book's picture, in pixels and in bytes."""
NOT_A_PICTURE, TOO_MANY_PIXELS, TOO_MANY_PROGRESSIVE = 3, 4, 5
"""Exit statuses for a refusal. It then writes the details as JSON, and the bot words them."""

_MOST_MEMORY = 140 * 2**20
_MEGAPIXELS = {"JPEG": 250, "PNG": 25, "GIF": 25, "WebP": 7, "AVIF": 8}
"""Only a JPEG can be decoded at a fraction of its size. These many of the others take about 100 MB."""
_PROGRESSIVE_MEGABYTES = 78
_BAND = 32
"""Rows that are converted at a time, so that there is never a second copy of the whole picture."""
_ABOVE_THE_CUT = 0.03
"""Of what a tall picture loses. A standing figure's head is near the top."""
_QUALITIES = range(85, 0, -10)

_Box = tuple[int, int, int, int]
_Size = tuple[int, int]


class _Refused(Exception):
    def __init__(self, status: int, **details: str | int) -> None:
        self.status, self.details = status, details


def _opened(upload: BytesIO) -> Image.Image:
    for kind, most in _MEGAPIXELS.items():
        Image.MAX_IMAGE_PIXELS = most * 10**6 // 2  # Pillow refuses at twice this, before it takes memory.
        try:
            with suppress(UnidentifiedImageError):
                return Image.open(upload, formats=[kind])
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


def _square(image: Image.Image) -> tuple[_Box, _Size]:
    """Loads it, and says what to keep for a portrait and at what size."""
    # A panorama makes do with less.
    wanted = max(1, min(PORTRAIT_SIDE, 4 * PORTRAIT_SIDE * min(image.size) // max(image.size)))
    image.draft(None, (wanted, wanted))
    image.load()
    orientation, side = _orientation(image), min(image.size)
    before = 1 - _ABOVE_THE_CUT if orientation in (3, 4, 7, 8) else _ABOVE_THE_CUT
    across, down = (before, 0.5) if orientation >= 5 else (0.5, before)
    left, top = round((image.width - side) * across), round((image.height - side) * down)
    return (left, top, left + side, top + side), (PORTRAIT_SIDE, PORTRAIT_SIDE)


def _whole(image: Image.Image) -> tuple[_Box, _Size]:
    """As `_square`, for a book's picture."""
    scale = min(1, LONGEST_SIDE / max(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    image.draft(None, size)
    image.load()
    return (0, 0, *image.size), size


def _narrowed(image: Image.Image, box: _Box, size: _Size) -> Image.Image:
    """It gets its final width, and a height that is small enough to hold beside the original."""
    (left, top, right, bottom), (width, height) = box, size
    merged = max(1, (bottom - top) // max(height, 2 * PORTRAIT_SIDE))
    narrow = Image.new("CMYK" if image.mode == "CMYK" else "RGBA", (width, -((top - bottom) // merged)))
    for row in range(top, bottom, _BAND * merged):
        band = image.crop((left, row, right, min(row + _BAND * merged, bottom)))
        if band.mode == "I;16":  # Converting would clip its levels at 255, not scale them.
            band = band.point(lambda level: level / 257).convert("L")
        band = band.convert(narrow.mode).resize((width, band.height), Image.Resampling.LANCZOS)
        narrow.paste(band.reduce((1, merged)), (0, (row - top) // merged))
    return narrow


def _shrunk(upload: BytesIO, shape: Callable[[Image.Image], tuple[_Box, _Size]]) -> Image.Image:
    """It is cut as it lies, and turned upright once it is small."""
    with upload:  # Closing it frees its bytes.
        image = _opened(upload)
        if isinstance(image, JpegImageFile) and image.info.get("progressive"):
            _check_progressive(image)
        box, size = shape(image)
    narrow, orientation = _narrowed(image, box, size), _orientation(image)
    image.close()
    small = narrow.resize(size, Image.Resampling.LANCZOS)
    small.getexif()[ExifTags.Base.Orientation] = orientation
    return _in_srgb(ImageOps.exif_transpose(small), image.info.get("icc_profile"))


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        with suppress(ImageCms.PyCMSError):
            screen, mode = ImageCms.createProfile("sRGB"), "RGBA" if image.mode == "RGBA" else "RGB"
            return ImageCms.profileToProfile(image, BytesIO(profile), screen, outputMode=mode) or image
    return image


def _jpeg(image: Image.Image) -> bytes:
    # A new canvas has none of the original's metadata, and gives a transparent drawing its paper.
    paper = Image.new("RGBA", image.size, "white")
    paper.alpha_composite(image.convert("RGBA"))
    opaque = paper.convert("RGB")
    for quality in _QUALITIES:
        opaque.save(stored := BytesIO(), "JPEG", quality=quality, optimize=True)
        if stored.tell() <= LARGEST_STORED:
            break
    return stored.getvalue()


if __name__ == "__main__":
    if sys.platform == "linux":  # No other system enforces the limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1  # Each thread's stack would count towards it.
    try:
        shape = {"portrait": _square, "picture": _whole}[sys.argv[1]]
        sys.stdout.buffer.write(_jpeg(_shrunk(BytesIO(sys.stdin.buffer.read()), shape)))
    except _Refused as refused:
        json.dump(refused.details, sys.stdout)
        sys.exit(refused.status)
