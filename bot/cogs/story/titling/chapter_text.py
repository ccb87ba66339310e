"""Chapters and their names, as the screens list them."""

from collections.abc import Sequence

from bot.engine.story.service.details import ChapterName
from bot.language import trn
from bot.ui.message.text import labelled, plain

AT_ONCE = 5
"""As many as a form has boxes for."""


def summary(chapters: Sequence[ChapterName]) -> str:
    rest = len(chapters) - AT_ONCE
    more = [trn("There is {n:,} more.", "There are {n:,} more.", rest)] if rest > 0 else []
    return "\n".join([*(_line(each) for each in chapters[:AT_ONCE]), *more])


def _line(chapter: ChapterName) -> str:
    name = chapter.name or chapter.title
    return labelled(chapter.label, plain(name)) if name else chapter.label
