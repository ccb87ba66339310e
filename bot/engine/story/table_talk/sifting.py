"""What is left of a text without its table talk.

Losing a line of story is worse than printing a line of chatter, so only a clear mark takes anything out.
"""

from collections.abc import Collection
from functools import partial

from bot.engine.story.passage import Passage
from bot.engine.story.table_talk.asides import ASIDES, may_have_asides
from bot.engine.story.table_talk.cutting import Sifted, cut
from bot.engine.story.table_talk.stray_posts import stray_talk


def sift_passage(passage: Passage, names: Collection[str] = ()) -> Sifted:
    """What the book and the recap have of it. It may have been stored before some rule was made."""
    if passage.verbatim:
        return Sifted(passage.text)
    is_post = passage.source in ("chat", "kept") and not passage.reworded
    sifted = sift_post(passage.text, names) if is_post else sift_narration(passage.text)
    was_chosen = passage.reworded or passage.source not in ("chat", "typed")
    return Sifted(passage.text) if was_chosen and not sifted.story else sifted


def sift_post(text: str, names: Collection[str] = ()) -> Sifted:
    """`names` are those that it may ping."""
    marked = sift_narration(text)
    stray = cut(marked.story, partial(stray_talk, names=names))
    return Sifted(stray.story, marked.talk + stray.talk)


def sift_narration(text: str) -> Sifted:
    """For what was typed for the story, in a form or a `/say`. It is no command, whatever it looks like."""
    return cut(text, *ASIDES) if may_have_asides(text) else Sifted(text)


def in_character(text: str) -> str:
    """The story in a post."""
    return sift_post(text).story


def without_asides(text: str) -> str:
    """The story in narration."""
    return sift_narration(text).story
