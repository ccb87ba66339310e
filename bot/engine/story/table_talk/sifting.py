"""What is left of a text without its table talk.

Losing a line of story is worse than printing a line of chatter, so only a clear mark takes anything out.
"""

from collections.abc import Collection
from functools import partial

from bot.engine.story.table_talk.asides import ASIDES
from bot.engine.story.table_talk.cutting import Sifted, cut
from bot.engine.story.table_talk.stray_posts import stray_talk


def sift_post(text: str, names: Collection[str] = ()) -> Sifted:
    """`names` are those that it may ping."""
    marked = sift_narration(text)
    stray = cut(marked.story, partial(stray_talk, names=names))
    return Sifted(stray.story, marked.talk + stray.talk)


def sift_narration(text: str) -> Sifted:
    """For what was typed for the story, as in a form or a `/say`. It is no command, whatever it looks like."""
    return cut(text, *ASIDES)


def in_character(text: str) -> str:
    """The story in a post."""
    return sift_post(text).story


def without_asides(text: str) -> str:
    """The story in narration."""
    return sift_narration(text).story
