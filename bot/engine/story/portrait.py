"""Making a portrait from an upload or an import, and one picture from a couple's two."""

import json
import logging
import subprocess
import sys
import threading
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageDraw
from PIL.JpegImagePlugin import JpegImageFile

from bot.engine.story import shrinking
from bot.games.protocol import Refusal
from bot.language import Plural, Text

log = logging.getLogger(__name__)

MOST_BYTES = 25 * 2**20
MOST_SECONDS = 20

_STORED_SIZES = ((shrinking.SIDE, shrinking.SIDE), (256, 256))
"""Release 1.1.0 stored the smaller."""
_LARGEST_STORED = 256 * 1024
_THUMBNAIL = 256
_ONE_AT_A_TIME = threading.Lock()

TOO_LARGE = Text(
    "That file is larger than {size} MiB. Send a smaller copy of the picture.", size=MOST_BYTES // 2**20
)


def portrait_from(upload: bytes) -> bytes:
    """It waits for another process, so call it off the event loop."""
    if len(upload) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    command = [sys.executable, "-P", shrinking.__file__]
    try:
        with _ONE_AT_A_TIME:
            made = subprocess.run(command, input=upload, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise Refusal(
            "That picture takes me too long to read. Send a smaller copy or a screenshot of it."
        ) from None
    if made.returncode == shrinking.NOT_A_PICTURE:
        raise Refusal(
            "That file is not a JPEG, PNG, WebP, AVIF or GIF picture. Save it as one of those, and send it "
            "again."
        )
    if made.returncode in (shrinking.TOO_MANY_PIXELS, shrinking.TOO_MANY_PROGRESSIVE):
        raise Refusal.of(_too_many_pixels(made.returncode, **json.loads(made.stdout)))
    if made.returncode:
        log.info(
            "A picture could not be read (status %d): %s", made.returncode, made.stderr.splitlines()[-1:]
        )
        raise Refusal(
            "That picture is damaged, or needs more memory than I have for one. Send a smaller copy or a "
            "screenshot of it."
        )
    return made.stdout


def _too_many_pixels(status: int, megapixels: int, kind: str = "") -> Text:
    if status == shrinking.TOO_MANY_PROGRESSIVE:
        return Plural(
            "That JPEG is progressive and has more than {n} megapixel, which is all that I can read of its "
            "kind. Save it with “progressive” switched off, or send a smaller copy or a screenshot of it.",
            "That JPEG is progressive and has more than {n} megapixels, which is all that I can read of its "
            "kind. Save it with “progressive” switched off, or send a smaller copy or a screenshot of it.",
            megapixels,
        )
    return Plural(
        "That {format} picture has more than {n} megapixel, which is all that I can read in that format. "
        "Send a smaller copy or a screenshot of it.",
        "That {format} picture has more than {n} megapixels, which is all that I can read in that format. "
        "Send a smaller copy or a screenshot of it.",
        megapixels,
        format=kind,
    )


def checked_portrait(image: bytes) -> bytes:
    """For an import. One of our own is left as it is, since each encoding would blur it a little more."""
    if len(image) <= _LARGEST_STORED:
        with suppress(OSError, SyntaxError, ValueError), JpegImageFile(BytesIO(image)) as given:
            is_bare = all(str(key).startswith("jfif") for key in given.info)
            if is_bare and given.mode == "RGB" and given.size in _STORED_SIZES:
                given.load()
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
