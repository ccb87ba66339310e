"""Builds plain data from ijson's events, one part of a file at a time and within fixed bounds.

A part is a value in the outer object, or an item in one of its lists. ijson's own `items` would build a
part of any size, and pass over a repeated key.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import ijson  # type: ignore[import-untyped]

from bot.engine.export.unpacking import BadFile
from bot.language import Plural, Text, tr

LONGEST_PART = 4_000_000
"""In characters. One emoji makes Python keep four bytes for each."""
MOST_VALUES = 100_000
"""In one part. Pydantic would collect an error for each of a million bad ones."""
OUT_OF_RANGE = Text("At {place}: the number is out of range.")

_DEEPEST = 24
_LONGEST_LIST = 5000
_LARGEST_NUMBER = 2**40
_LINE = re.compile(r".+\s*|\s+")
_WHOLE_CHARACTERS = re.compile(
    r"(?:[^\\]++|\\[^u]|\\u(?!d[89a-f]).{4}|\\ud[89ab]..\\ud[c-f]..)*+", re.IGNORECASE | re.DOTALL
)
_PAIR_LENGTH = len(r"\ud83d\udc09")

Event = tuple[str, Any]


class Parser:
    """For a text that starts with an object."""

    def __init__(self, text: Iterable[str]) -> None:
        self.characters = 0
        """How many ijson has been given."""
        self.position = 0
        """How many events have been taken."""
        self.values = self.length = 0
        """Of the latest part. Its length is in characters, give or take a chunk."""
        self._path: list[str | int] = []
        self._part_start = 0
        self._events = chain.from_iterable(self._parsed(text))

    def outer_keys(self) -> Iterator[tuple[str, Event]]:
        """Each outer key, and the event that starts its value. Read that before asking for another."""
        self._next()
        while (key := self._next()[1]) is not None:
            self._path = [key]
            yield key, self._next()
        next(self._events, None)  # Anything after the object is an error.

    def items(self) -> Iterator[Any]:
        """Of the list that has just started."""
        self._path.append(index := 0)
        while (event := self._next())[0] != "end_array":
            self._path[-1], index = index, index + 1
            yield self.part(event)
        self._path.pop()

    def items_at(self, key: str, position: int) -> Iterator[Any]:
        """Of a list at whose start an earlier parser of this text once stood."""
        self._path, self._part_start = [key], sys.maxsize  # That parser has bounded what comes before.
        next(islice(self._events, position - 1, None))
        self._part_start = self.characters
        return self.items()

    def part(self, start: Event) -> Any:
        self.values = 0
        value = self._value(*start)
        self.length, self._part_start = self.characters - self._part_start, self.characters
        return value

    def _next(self) -> Event:
        self.position += 1
        return next(self._events)

    def _value(self, event: str, value: Any) -> Any:
        if event == "number":
            if abs(value) > _LARGEST_NUMBER:
                raise BadFile(OUT_OF_RANGE, place=at(*self._path))
            return int(value) if value % 1 == 0 else value  # Some tools write 3 as 3.0.
        if event == "start_map":
            return self._members(is_list=False)
        return list(self._members(is_list=True).values()) if event == "start_array" else value

    def _members(self, *, is_list: bool) -> dict[Any, Any]:
        """By key, or by index."""
        path, members = self._path, dict[Any, Any]()
        if len(path) > _DEEPEST:
            raise BadFile("At {place}: it is nested deeper than any export.", place=at(*path[:4]))
        for event, value in self._events:
            if event in ("end_map", "end_array"):
                break
            if len(members) == _LONGEST_LIST:
                raise too_many_items(at(*path), _LONGEST_LIST)
            if (key := len(members) if is_list else value) in members:
                raise repeated(value)
            path.append(key)
            members[key] = self._value(event, value) if is_list else self._value(*next(self._events))
            path.pop()
        self.position += len(members) * (1 if is_list else 2) + 1
        self.values += len(members)
        if self.values > MOST_VALUES:
            raise self._too_large()
        return members

    def _parsed(self, text: Iterable[str]) -> Iterator[list[Event]]:
        """ijson does not say where an error is, so it is given a line at a time."""
        events, line = ijson.sendable_list(), 1
        unfinished = 0  # The bytes of a long string, which ijson reads again with each piece.
        # Without `use_float`, a number of thousands of digits crashes the process in ijson's C code.
        parser = ijson.basic_parse_coro(events, use_float=True)
        for chunk in self._without_half_characters(text):
            for piece in _LINE.findall(chunk):
                if self.characters - self._part_start > LONGEST_PART or unfinished > LONGEST_PART:
                    raise self._too_large()
                self.characters += len(piece)
                try:
                    parser.send(data := piece.encode())
                except ijson.JSONError as error:
                    yield events  # They lead to the place.
                    raise self._not_json(error, line) from None
                unfinished = 0 if events else unfinished + len(data)
                yield events
                events.clear()
                line += piece.count("\n")
        try:
            parser.send(b"\n")  # Or the C code would pass over an unclosed string after the object.
            parser.close()
        except ijson.JSONError:
            raise BadFile(
                "The file stops at line {line}, in the middle of its JSON. Download the export again.",
                line=line,
            ) from None

    def _without_half_characters(self, text: Iterable[str]) -> Iterator[str]:
        """ijson's C code would silently turn the escape of a lone surrogate into another character."""
        rest = ""
        for chunk in chain(text, [" " * _PAIR_LENGTH]):
            rest += chunk
            end = _WHOLE_CHARACTERS.match(rest).end()  # type: ignore[union-attr]
            yield rest[:end]
            if len(rest := rest[end:]) >= _PAIR_LENGTH:
                raise BadFile("At {place}: the text holds half of a character.", place=at(*self._path))

    def _not_json(self, error: Exception, line: int) -> BadFile:
        if re.search(r"(integer|point\)) overflow", str(error)):
            return BadFile("Line {line} holds a number that is out of range.", line=line)
        return BadFile(
            "Line {line} is not valid JSON, in or just after {place}. "
            "Look there for a comma, quote or bracket that is missing or extra.",
            line=line,
            place=at(*self._path),
        )

    def _too_large(self) -> BadFile:
        return BadFile("At {place}: the value is larger than any in an export.", place=at(*self._path[:2]))


def at(*path: str | int) -> str:
    """A place in the file, such as `log[12].rolls`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{ascii(step[:40])[1:-1][:40]}" for step in path)
    return "".join(steps).removeprefix(".") or tr("the start of the file")


def repeated(key: str) -> BadFile:
    return BadFile("The key {key} appears twice in one object. Keep one of them.", key=repr(key[:40]))


def too_many_items(place: str, most: int) -> BadFile:
    return BadFile(
        Plural(
            "At {place}: it holds more than {n:,} item.", "At {place}: it holds more than {n:,} items.", most
        ),
        place=place,
    )
