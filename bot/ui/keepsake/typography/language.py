"""The language that a story is written in, which need not be one that the bot speaks."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from bot.language import current

_LANGUAGE = ContextVar("story_language", default="")
_LANGUAGES_BY_MARKS = {
    "“”‘’": ("en", "pt-BR", "nl", "tr", "zh", "ko"),
    "«»“”": ("fr", "es", "pt-PT", "it", "el"),
    "«»„“": ("ru", "uk"),
    "«»‘’": ("nb",),
    "«»”“": ("ar",),
    "»«›‹": ("da",),
    "„“‚‘": ("de", "cs"),
    "„”«»": ("pl", "ro"),
    "„”»«": ("hu",),
    "””’’": ("sv", "fi", "he"),
    "「」『』": ("ja",),
}


class Marks(NamedTuple):
    opening: str
    closing: str


QUOTATION_MARKS = {
    language: (Marks(*marks[:2]), Marks(*marks[2:]))
    for marks, languages in _LANGUAGES_BY_MARKS.items()
    for language in languages
}
"""What stands for double quotes, and for single ones. Babel does not carry these."""


def story_language() -> str:
    """The table's, unless the writers have chosen another."""
    return _LANGUAGE.get() or current().code


@contextmanager
def written_in(language: str) -> Iterator[None]:
    before = _LANGUAGE.set(language)
    try:
        yield
    finally:
        _LANGUAGE.reset(before)
