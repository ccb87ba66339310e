"""The languages that the bot has, and which of them it is speaking."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from gettext import NullTranslations

from babel import Locale, negotiate_locale

ENGLISH = "en"


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    """As a table stores it and a book declares it, such as "en" or "pt-BR"."""
    locale: Locale
    """For lists, numbers and dates."""
    catalog: NullTranslations


LANGUAGES = {ENGLISH: Language(ENGLISH, Locale("en", "GB"), NullTranslations())}

_CURRENT = ContextVar("language", default=ENGLISH)


def current() -> Language:
    """English stands in for a language that this release lacks, such as one from a later release's export."""
    return LANGUAGES.get(_CURRENT.get()) or LANGUAGES[ENGLISH]


def language_for(discord_locale: str) -> str:
    """The nearest that the bot has to one of Discord's, such as "es-419"."""
    return negotiate_locale([discord_locale], LANGUAGES, sep="-", aliases={}) or ENGLISH


def speak(code: str) -> None:
    """For the rest of this task, and for the tasks that it starts. Each interaction has a task of its own."""
    _CURRENT.set(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _CURRENT.set(code)
    try:
        yield
    finally:
        _CURRENT.reset(before)
