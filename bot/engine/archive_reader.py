"""Reads an export back, trusting nothing in it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from bot.engine.archive import LAST_SECOND, MARK, VERSION, Archive, Header
from bot.engine.events import Entry, Undone
from bot.engine.formats import AnyRules, formats
from bot.engine.unpack import BadFile, unpack

T = TypeVar("T")
Place = tuple[str | int, ...]

_HEADER = TypeAdapter(Header)
_DEEPEST = 24
_LONGEST_LIST = 5000
_MOST_IN_ONE_PART = 100_000
_LARGEST_NUMBER = 2**40
_LAST_VERSION = 2**30
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")


def read_archive(raw: bytes, games: Mapping[str, AnyRules]) -> Archive:
    data = unpack(raw)
    if not isinstance(data, dict) or data.get("format") != MARK:
        raise BadFile(f'This is not a game from /table export, which begins with "format": "{MARK}".')
    if isinstance(data.get("version"), int) and data["version"] != VERSION:
        raise fault(
            ("version",), f"this Tableside reads version {VERSION}. A later file needs a later release"
        )
    header = _read(_HEADER, {key: data[key] for key in data if key not in ("state", "log")}, ())
    if header.game not in games:
        raise fault(("game",), f"this Tableside plays only {' and '.join(games)}")
    if "state" not in data:
        raise fault(("state",), "it is missing")
    if not isinstance(data.get("log"), list) or not data["log"]:
        raise fault(("log",), "it should be a list of one or more moves")
    game = formats(games[header.game])
    state = _read(game.state, data["state"], ("state",))
    log = [_read(game.entry, entry, ("log", index)) for index, entry in enumerate(data["log"])]
    _check_order(log)
    return Archive(header, games[header.game], state, log, data)


def fault(place: Place, cause: str) -> BadFile:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{ascii(step)[1:-1][:40]}" for step in place)
    return BadFile(f"At {path.removeprefix('.') or 'the top of the file'}: {cause.removesuffix('.')}.")


def _read(kind: TypeAdapter[T], data: Any, place: Place) -> T:
    # Bounded first, as pydantic would collect an error for each of a million bad values.
    for index, _ in enumerate(_bounded(data, place)):
        if index == _MOST_IN_ONE_PART:
            raise fault(place, f"it holds more than {_MOST_IN_ONE_PART:,} values")
    try:
        return kind.validate_python(data, extra="forbid")
    except ValidationError as error:
        # Of the shapes that a value may take, the one that got furthest is the likeliest meant.
        worst = max(error.errors(include_url=False), key=lambda found: len(found["loc"]))
        raise fault((*place, *_in_file(data, worst["loc"])), _cause(worst["type"], worst["msg"])) from None


def _bounded(value: Any, place: Place) -> Iterator[None]:
    """Yields once for each value inside `value`."""
    if len(place) > _DEEPEST:
        raise fault(place[:4], "it is nested deeper than any export")
    if isinstance(value, int | float) and not abs(value) <= _LARGEST_NUMBER:
        raise fault(place, "the number is out of range")
    if isinstance(value, str) and _LONE_SURROGATE.search(value):
        raise fault(place, "the text holds half of a character")
    yield
    if isinstance(value, dict | list):
        if len(value) > _LONGEST_LIST:
            raise fault(place, f"it holds more than {_LONGEST_LIST:,} items")
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _bounded(item, (*place, key))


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


def _check_order(log: Sequence[Entry]) -> None:
    previous = 0
    for index, entry in enumerate(log):
        if not previous < entry.version <= _LAST_VERSION:
            raise fault(("log", index, "version"), "versions should rise from one move to the next")
        if not 0 <= entry.at <= LAST_SECOND:
            raise fault(("log", index, "at"), "it should be a time in seconds since 1970")
        if any(isinstance(event, Undone) and event.version > previous for event in entry.events):
            raise fault(("log", index), "it undoes a move that had not been made")
        previous = entry.version
