"""Making a picture for the book, or its cover, from an upload or an import."""

from bot.engine.story.images.decoding import decoded, is_ours
from bot.engine.story.images.shrinking import LARGEST_STORED, LONGEST_SIDE

MOST_PICTURES = 100
"""At one table, apart from its cover."""


def picture_from(upload: bytes) -> bytes:
    """The whole of it, never enlarged. It waits for another process, so call it off the event loop."""
    return decoded(upload, "picture")


def checked_picture(image: bytes) -> bytes:
    """For an import. One of our own is left as it is, since each encoding would blur it a little more."""
    if len(image) <= LARGEST_STORED and is_ours(image, lambda size: max(size) <= LONGEST_SIDE):
        return image
    return picture_from(image)
