"""Turns one part of an export into its type, or names the place in the file that is wrong."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from bot.engine.export.unpacking import BadFile

T = TypeVar("T")
Place = tuple[str | int, ...]

_DEEPEST = 24
_LONGEST_LIST = 5000
_MOST_IN_ONE_PART = 100_000
_LARGEST_NUMBER = 2**40
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")


def fault(place: Place, cause: str) -> BadFile:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{ascii(step)[1:-1][:40]}" for step in place)
    return BadFile(f"At {path.removeprefix('.') or 'the top of the file'}: {cause.removesuffix('.')}.")


def typed(kind: TypeAdapter[T], data: Any, place: Place) -> T:
    # Bounded first, as pydantic would collect an error for each of a million bad values.
    check_bounds(data, place)
    try:
        return kind.validate_python(data, extra="forbid")
    except ValidationError as error:
        # Of the shapes that a value may take, the one that got furthest is the likeliest meant.
        worst = max(error.errors(include_url=False), key=lambda found: len(found["loc"]))
        raise fault((*place, *_in_file(data, worst["loc"])), _cause(worst["type"], worst["msg"])) from None


def check_bounds(data: Any, place: Place, already: int = 0) -> int:
    """Gives the number of values in `data`, added to those counted `already`."""
    total = already + (_counted(data, place) if isinstance(data, dict | list) else 0)
    if total > _MOST_IN_ONE_PART:
        raise fault(place, f"it holds more than {_MOST_IN_ONE_PART:,} values")
    return total


def _counted(holder: dict[str, Any] | list[Any], place: Place) -> int:
    """The number of values inside `holder`, each of which is checked on the way."""
    if len(place) > _DEEPEST:
        raise fault(place[:4], "it is nested deeper than any export")
    if (total := len(holder)) > _LONGEST_LIST:
        raise fault(place, f"it holds more than {_LONGEST_LIST:,} items")
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        sort = type(value)
        if sort is str:
            if not value.isascii() and _LONE_SURROGATE.search(value):
                raise fault((*place, key), "the text holds half of a character")
        elif sort is dict or sort is list:
            total += _counted(value, (*place, key))
        elif value and not abs(value) <= _LARGEST_NUMBER:
            raise fault((*place, key), "the number is out of range")
    return total


def _in_file(data: Any, location: Place) -> Iterator[str | int]:
    """`location` without the names that pydantic gives to a union's members."""
    for index, step in enumerate(location, 1):
        in_list = isinstance(data, list) and isinstance(step, int) and step < len(data)
        if in_list or (isinstance(data, dict) and step in data):
            data = data[step]
            yield step
        elif index == len(location) and isinstance(data, dict | list):
            yield step


def _cause(sort: str, message: str) -> str:
    if sort in ("extra_forbidden", "unexpected_keyword_argument"):
        return "no export has this key"
    if sort == "union_tag_invalid":
        return "its kind is not one that this game knows"
    if sort in ("dataclass_type", "tuple_type"):
        return f"it should be {'a list' if sort == 'tuple_type' else 'an object'}"
    return (
        "it is missing" if sort == "missing" else message.removeprefix("Value error, ").replace("Input", "it")
    )
