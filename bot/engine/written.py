"""Finding and replacing players' words anywhere in a state or an event, by their `Written` marker."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

from bot.games.text import Written

T = TypeVar("T")


def reworded(value: T, change: Callable[[str], str]) -> T:
    """`value` with `change` applied to each text that a player wrote."""
    result: T = _reworded(value, change, written=False)
    return result


def words_in(value: Any) -> list[str]:
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text)
        return text

    reworded(value, note)
    return found


def _reworded(value: Any, change: Callable[[str], str], *, written: bool) -> Any:
    if type(value) is str:
        return change(value) if written and value else value
    if isinstance(value, tuple | list | frozenset):
        return type(value)(_reworded(item, change, written=written) for item in value)
    if isinstance(value, dict):
        return dict(_reworded(tuple(value.items()), change, written=written))
    if is_dataclass(value) and not isinstance(value, type):
        marks = _marks(value.__class__)
        return replace(
            value, **{n: _reworded(getattr(value, n), change, written=w) for n, w in marks.items()}
        )
    return value


@cache
def _marks(record: type) -> dict[str, bool]:
    """For each of a record's fields, whether its strings are players' words."""
    hints = get_type_hints(record, include_extras=True)
    return {field.name: _is_marked(hints[field.name]) for field in fields(record)}


def _is_marked(hint: Any) -> bool:
    return isinstance(hint, Written) or any(_is_marked(part) for part in get_args(hint))
