"""Whole sentences with named blanks. A template is always a literal, and a player's text only ever a blank.

A list or tuple in a blank reads "a, b and c". `{n:,}` and `{share:.0%}` are written as the language does.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal

from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from bot.language.catalogs import Language, current


def tr(template: str, /, **blanks: Any) -> str:
    return filled(current().catalog.gettext(template), blanks)


def trn(one: str, many: str, n: int, /, **blanks: Any) -> str:
    """The form that suits `n`, which also fills the blank `{n}`."""
    return filled(current().catalog.ngettext(one, many, n), {"n": n, **blanks})


def trc(context: str, template: str, /, **blanks: Any) -> str:
    """For a word or two that English uses in several senses. Only translators see `context`."""
    return filled(current().catalog.pgettext(context, template), blanks)


class Text:
    """A `tr` for later: for constants, which exist before any language does, and for the pure rules.

    Calling it, with any further blanks, gives the words. So does putting it in another's blank.
    """

    def __init__(self, template: str, /, **blanks: Any) -> None:
        self.template, self.blanks = template, blanks

    @staticmethod
    def of(words: "str | Text") -> "Text":
        """Words that need no translating, or have had it, for where a `Text` is wanted."""
        return words if isinstance(words, Text) else _Worded("{words}", words=words)

    def __call__(self, **blanks: Any) -> str:
        return filled(self._translated(), self.blanks | blanks)

    def __str__(self) -> str:
        return self()

    def _translated(self) -> str:
        return current().catalog.gettext(self.template)


class _Worded(Text):
    def _translated(self) -> str:
        return self.template


class Plural(Text):
    """A `trn` for later."""

    def __init__(self, one: str, many: str, n: int, /, **blanks: Any) -> None:
        super().__init__(one, n=n, **blanks)
        self._many = many

    def _translated(self) -> str:
        return current().catalog.ngettext(self.template, self._many, self.blanks["n"])


class Either(tuple[Any, ...]):
    """In a blank, it reads "a, b or c"."""


def listed(items: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    words = list(map(str, items))
    return format_list(words, style, current().locale) if len(words) > 1 else "".join(words)


def number(value: int) -> str:
    """With its thousands marked."""
    return _number(current(), value)


def percent(share: float, places: int = 0) -> str:
    return _percent(current(), round(float(share) * 100, places), places)


def filled(template: str, blanks: Mapping[str, Any]) -> str:
    return template.format_map({name: as_blank(value) for name, value in blanks.items()})


def as_blank(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return listed(value, "or" if isinstance(value, Either) else "standard")
    return _Figure(value) if isinstance(value, int | float) else value


class _Figure:
    def __init__(self, value: Any) -> None:
        self._value = value

    def __format__(self, spec: str) -> str:
        if spec == ",":
            return number(self._value)
        return percent(self._value, int(spec[1:-1])) if spec.endswith("%") else format(self._value, spec)


# Babel takes about 20 microseconds over a figure, and a panel has dozens.
@lru_cache(4096)
def _number(language: Language, value: int) -> str:
    return format_decimal(value, locale=language.locale)


@lru_cache(4096)
def _percent(language: Language, hundredths: float, places: int) -> str:
    pattern = language.locale.percent_formats[None].pattern.replace(
        "0", "0." + "0" * places if places else "0"
    )
    return format_percent(hundredths / 100, pattern, language.locale)
