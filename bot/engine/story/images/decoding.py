"""Having an upload decoded in a process of its own, and saying why if it cannot be."""

import json
import logging
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import Literal

from PIL.JpegImagePlugin import JpegImageFile

from bot.engine.story.images import shrinking
from bot.games.protocol import Refusal
from bot.language import Plural, Text

log = logging.getLogger(__name__)

MOST_BYTES = 25 * 2**20
MOST_SECONDS = 20

_ONE_AT_A_TIME = threading.Lock()

TOO_LARGE = Text(
    "That file is larger than {size} MiB. Send a smaller copy of the picture.", size=MOST_BYTES // 2**20
)


def decoded(upload: bytes, shape: Literal["portrait", "picture"]) -> bytes:
    """It waits for another process, so call it off the event loop."""
    if len(upload) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    command = [sys.executable, "-P", shrinking.__file__, shape]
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


def is_ours(image: bytes, fits: Callable[[tuple[int, int]], bool]) -> bool:
    """Whether it is as `decoded` makes them: a whole baseline JPEG with nothing else in it."""
    with suppress(OSError, SyntaxError, ValueError), JpegImageFile(BytesIO(image)) as given:
        is_bare = all(str(key).startswith("jfif") for key in given.info)
        if is_bare and given.mode == "RGB" and fits(given.size):
            given.draft(None, (1, 1))
            given.load()
            return True
    return False
