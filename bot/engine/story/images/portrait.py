"""Making a portrait from an upload or an import, and one picture from a couple's two."""

from io import BytesIO

from PIL import Image, ImageDraw

from bot.engine.story.images.decoding import decoded, is_ours
from bot.engine.story.images.shrinking import PORTRAIT_SIDE

_STORED_SIZES = ((PORTRAIT_SIDE, PORTRAIT_SIDE), (256, 256))
"""Release 1.1.0 stored the smaller."""
_LARGEST_STORED = 256 * 1024
_THUMBNAIL = 256


def portrait_from(upload: bytes) -> bytes:
    """A small square of it. It waits for another process, so call it off the event loop."""
    return decoded(upload, "portrait")


def checked_portrait(image: bytes) -> bytes:
    """For an import. One of our own is left as it is, since each encoding would blur it a little more."""
    if len(image) <= _LARGEST_STORED and is_ours(image, lambda size: size in _STORED_SIZES):
        return image
    return portrait_from(image)


def together(first: bytes, second: bytes) -> bytes:
    """Two portraits as overlapping discs in one square PNG, since a message has room for one thumbnail."""
    side, disc = _THUMBNAIL * 13 // 8, Image.new("L", (_THUMBNAIL, _THUMBNAIL))
    ImageDraw.Draw(disc).ellipse((0, 0, _THUMBNAIL - 1, _THUMBNAIL - 1), fill=255)
    couple, drawn = Image.new("RGBA", (side, side)), BytesIO()
    for image, corner in ((first, 0), (second, side - _THUMBNAIL)):
        couple.paste(Image.open(BytesIO(image)).resize(disc.size), (corner, corner), disc)
    couple.resize(disc.size, Image.Resampling.LANCZOS).save(drawn, "PNG")
    return drawn.getvalue()
