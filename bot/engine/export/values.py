"""Turns one part of an export into its type, or names the place in the file that is wrong."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from bot.engine.export.parsing import OUT_OF_RANGE, at, too_many_items
from bot.engine.export.unpacking import BadFile
from bot.games.protocol import Refusal
from bot.language import Either, Plural, Text

T = TypeVar("T")
JsonPath = tuple[str | int, ...]

MISSING = Text("At {place}: it is missing.")
NOT_A_LIST = Text("At {place}: it should be a list.")

_OTHER_CAUSE = Text("At {place}: no export has such a value.")
_CAUSES = {
    error_type: cause
    for error_types, cause in [
        (["missing"], MISSING),
        (["extra_forbidden", "unexpected_keyword_argument"], Text("At {place}: no export has this key.")),
        (
            ["union_tag_invalid", "union_tag_not_found"],
            Text("At {place}: its kind is not one that this game knows."),
        ),
        (["tuple_type"], NOT_A_LIST),
        (
            ["dataclass_type", "dict_type", "model_attributes_type"],
            Text("At {place}: it should be an object."),
        ),
        (["string_type", "bytes_type"], Text("At {place}: it should be text, in quotes.")),
        (["int_type", "int_parsing", "int_from_float"], Text("At {place}: it should be a whole number.")),
        (["greater_than", "greater_than_equal", "less_than", "less_than_equal"], OUT_OF_RANGE),
        (["value_error"], Text("At {place}: its parts do not fit together.")),
    ]
    for error_type in error_types
}


def validated(kind: TypeAdapter[T], data: Any, path: JsonPath) -> T:
    try:
        return kind.validate_python(data, extra="forbid")
    except ValidationError as error:
        # Of the shapes that a value may take, the one that got furthest is the likeliest meant.
        worst = max(error.errors(include_url=False), key=lambda found: len(found["loc"]))
        raise _refusal(worst, at(*path, *_in_file(data, worst["loc"]))) from None


def not_one_of(place: str, options: Sequence[str]) -> BadFile:
    return BadFile("At {place}: it should be {options}.", place=place, options=Either(options))


def too_long(place: str, most: int) -> BadFile:
    return BadFile(
        Plural(
            "At {place}: it should have at most {n} character.",
            "At {place}: it should have at most {n} characters.",
            most,
            place=place,
        )
    )


def _in_file(data: Any, location: JsonPath) -> Iterator[str | int]:
    """`location` without the names that pydantic gives to a union's members."""
    for index, step in enumerate(location, 1):
        in_list = isinstance(data, list) and isinstance(step, int) and step < len(data)
        if in_list or (isinstance(data, dict) and step in data):
            data = data[step]
            yield step
        elif index == len(location) and isinstance(data, dict | list):
            yield step


def _refusal(error: ErrorDetails, place: str) -> BadFile:
    """Pydantic's own messages cannot be translated."""
    details = error.get("ctx", {})
    match error["type"]:
        case "value_error" if isinstance(details["error"], Refusal):
            return BadFile("At {place}: {reason}", place=place, reason=details["error"])
        case "literal_error" | "enum":
            return not_one_of(place, re.split(r", | or ", details["expected"]))
        case "bool_type" | "bool_parsing":
            return not_one_of(place, ("true", "false"))
        case "too_long":
            return too_many_items(place, details["max_length"])
        case "string_too_long":
            return too_long(place, details["max_length"])
    return BadFile(_CAUSES.get(error["type"], _OTHER_CAUSE), place=place)
