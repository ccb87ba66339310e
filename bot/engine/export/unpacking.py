"""From a file that anyone may have written to plain JSON data, a value at a time and within fixed bounds."""

import codecs
import gzip
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any

from bot.games.protocol import Refusal

MIB = 2**20
FILE_LIMIT = 8 * MIB
UNPACKED_LIMIT = 256 * MIB
"""For what comes through Discord, as is `FILE_LIMIT`. A host's own files may be of any size."""
LONGEST_PART = 4_000_000
"""Characters of one state, move or passage. One emoji makes Python keep four bytes for each."""

_MOST_MARKS = 600_000
"""Commas and opening brackets in one part. Parsed, a tiny value takes thirty times its bytes."""
_CHUNK = 2**17
_LONGEST_TOKEN = 32
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_SPACE = re.compile(r"[ \t\n\r]*")
_GZIP = b"\x1f\x8b"
_DAMAGED = "The file's gzip packing is damaged or cut short. Download the export again."


class BadFile(Refusal):
    """Names the place and the cause."""


class TooLargeToImport(BadFile):
    """Through Discord. The host still can."""


class Scanner:
    """Walks the outer object and its lists. The `json` module parses each value inside them."""

    def __init__(self, file: IO[bytes], *, limited: bool) -> None:
        file.seek(0)
        packed = file.read(len(_GZIP)) == _GZIP
        file.seek(0)
        self._file = gzip.GzipFile(fileobj=file, mode="rb") if packed else file
        self._limited = limited
        self._parse = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=_number).raw_decode
        self._decoder: codecs.IncrementalDecoder | None = None
        self._text, self._at, self._ended = "", 0, False
        self._bytes = self._dropped = self._lines = self._columns = 0

    @property
    def position(self) -> int:
        return self._dropped + self._at

    def peek(self) -> str:
        """The next character that is not space, or "" at the end."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or self._ended:
                return self._text[self._at : self._at + 1]
            self._read(_CHUNK)

    def keys(self) -> Iterator[str]:
        """Of the object that comes next. The caller reads each key's value before asking for another."""
        for _ in self._members("}"):
            if self.peek() != '"':
                raise self._not_json("Expecting property name enclosed in double quotes", self._at)
            key = self.value()
            self._expect(":")
            yield key

    def items(self) -> Iterator[Any]:
        """Of the list that comes next."""
        return (self.value() for _ in self._members("]"))

    def value(self) -> Any:
        self.peek()
        while True:
            # What ends or fails this near the end of the text may read differently with more of it.
            safe = len(self._text) if self._ended else len(self._text) - _LONGEST_TOKEN
            try:
                value, end = self._parse(self._text, self._at)
                if end <= safe:
                    self._at = end
                    return value
                del value
            except json.JSONDecodeError as error:
                if self._ended or (error.pos <= safe and not error.msg.startswith("Unterminated")):
                    raise self._not_json(error.msg, error.pos) from None
            except RecursionError:
                raise BadFile("The file's brackets are nested far deeper than any export's.") from None
            except ValueError:
                raise BadFile("The file holds a number with thousands of digits.") from None
            self._read_more_of_a_value()

    def skip_to(self, position: int) -> None:
        """Goes, without parsing, to where an earlier scanner of this file once stood."""
        while self._dropped + len(self._text) <= position and not self._ended:
            self._at = len(self._text)
            self._read(_CHUNK)
        self._at = position - self._dropped

    def finish(self) -> None:
        if self.peek():
            raise self._not_json("Extra data", self._at)

    def _members(self, closing: str) -> Iterator[None]:
        self._at += 1
        if self.peek() != closing:
            yield
            while self.peek() != closing:
                self._expect(",")
                yield
        self._at += 1

    def _expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._not_json(f"Expecting {mark!r} delimiter", self._at)
        self._at += 1

    def _read_more_of_a_value(self) -> None:
        length = len(self._text) - self._at
        if length > LONGEST_PART:
            raise self._too_large()
        self._read(max(_CHUNK, length // 2))
        if _marks(self._text) > _MOST_MARKS and _marks(_STRING.sub("", self._text)) > _MOST_MARKS:
            raise self._too_large()

    def _read(self, size: int) -> None:
        try:
            data = self._file.read(size)
        except (zlib.error, gzip.BadGzipFile, EOFError):
            raise BadFile(_DAMAGED) from None
        self._bytes += len(data)
        if self._limited and self._bytes > UNPACKED_LIMIT:
            raise TooLargeToImport(f"The file unpacks to more than {UNPACKED_LIMIT // MIB} MiB.")
        self._decoder = self._decoder or codecs.getincrementaldecoder(json.detect_encoding(data))(
            "surrogatepass"
        )
        try:
            more = self._decoder.decode(data, final=not data)
        except UnicodeDecodeError as error:
            line = self._place(len(self._text))[0] + error.object.count(b"\n", 0, error.start)
            raise BadFile(
                f"Line {line} is not {error.encoding.upper()} text. Save the export as UTF-8, and try again."
            ) from None
        if not (self._text or self._dropped):
            more = more.lstrip("\ufeff")  # Each editor that saves the file may add a byte order mark.
        line, column = self._place(self._at)
        self._lines, self._columns, self._dropped = line - 1, column - 1, self.position
        self._text, self._at, self._ended = self._text[self._at :] + more, 0, not data

    def _place(self, at: int) -> tuple[int, int]:
        line_end = self._text.rfind("\n", 0, at)
        return self._lines + self._text.count("\n", 0, at) + 1, at - line_end + self._columns * (line_end < 0)

    def _not_json(self, cause: str, at: int) -> BadFile:
        line, column = self._place(at)
        cause = cause.removesuffix(" at").removesuffix(" starting")
        return BadFile(f"Line {line}, column {column} is not valid JSON: {cause}.")

    def _too_large(self) -> BadFile:
        line, column = self._place(self._at)
        return BadFile(f"The value at line {line}, column {column} is larger than any in an export.")


def repeated(key: str) -> BadFile:
    return BadFile(f"The key {key[:40]!r} appears twice in one object. Keep one of them.")


def _marks(text: str) -> int:
    return sum(map(text.count, ",[{"))


def _number(text: str) -> float:
    """Some tools write 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise repeated(key)
    return data
