"""The language that a story is written in, which need not be one that the bot speaks."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bot.language import current

_LANGUAGE = ContextVar("story_language", default="")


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
