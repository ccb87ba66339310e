"""Finding and replacing players' words anywhere in a state or an event, by their `Written` marker."""

import operator
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from bot.games.text import Written

T = TypeVar("T")


def map_words(value: T, change: Callable[[str], str]) -> T:
    """`value` with `change` applied to each text that a player wrote."""
    result: T = _map_words(value, change, written=False)
    return result


def words_in(value: Any, *, written: bool = False) -> list[str]:
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text)
        return text

    _map_words(value, note, written=written)
    return found


def words_by_field(record: Any) -> list[tuple[str, str]]:
    sort: type = type(record)
    return [
        (name, text)
        for name, marked in _text_fields(sort).items()
        for text in words_in(getattr(record, name), written=marked)
    ]


def _map_words(value: Any, change: Callable[[str], str], *, written: bool) -> Any:
    """What does not change is given back as it is, which spares most of a long log from being rebuilt."""
    sort: Any = type(value)
    if sort is str:
        return change(value) if written and value else value
    if sort in (tuple, list, frozenset):
        items = [_map_words(item, change, written=written) for item in value]
        return value if all(map(operator.is_, items, value)) else sort(items)
    if sort is dict:
        return dict(_map_words(tuple(value.items()), change, written=written))
    changed = {}
    for name, marked in _text_fields(sort).items():
        old = getattr(value, name)
        if (new := _map_words(old, change, written=marked)) is not old:
            changed[name] = new
    return replace(value, **changed) if changed else value


@cache
def _text_fields(record: type) -> dict[str, bool]:
    """The fields of a record that may lead to players' words, and whether their own strings are such."""
    if not is_dataclass(record):
        return {}
    hints = get_type_hints(record, include_extras=True)
    hinted = {field.name: hints[field.name] for field in fields(record)}
    return {name: _is_marked(hint) for name, hint in hinted.items() if not _is_wordless(hint)}


def _is_wordless(hint: Any) -> bool:
    return hint in (int, bool, str) or get_origin(hint) is Literal


def _is_marked(hint: Any) -> bool:
    return isinstance(hint, Written) or any(_is_marked(part) for part in get_args(hint))
