"""Reads an export back, trusting nothing in it. Its lists are read afresh each time, an item at a time."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import IO, Any, NamedTuple, TypeVar

from pydantic import TypeAdapter

from bot.engine.events import Entry, Undone
from bot.engine.export.layout import (
    DETAIL,
    FORMAT_NAME,
    LAST_SECOND,
    LISTS,
    PICTURE,
    PORTRAIT,
    VERSION,
    Header,
    StoredDetail,
    checksum,
)
from bot.engine.export.parsing import LONGEST_PART, MOST_VALUES, Parser, at, repeated, too_many_items
from bot.engine.export.unpacking import BadFile, text_of
from bot.engine.export.values import MISSING, NOT_A_LIST, validated
from bot.engine.formats import AnyRules, formats
from bot.engine.story.passage import PASSAGE, Passage
from bot.language import Text
from bot.store.queries.story.pictures import BookPicture
from bot.store.queries.story.portraits import Portrait

T = TypeVar("T")

_HEADER = TypeAdapter(Header)
_LAST_VERSION = 2**30
_MOST_ITEMS = {"log": 2_000_000, "passages": 2_000_000, "portraits": 5000, "details": 5000, "pictures": 5000}
_MOST_KEYS = 100
_NOT_AN_EXPORT = Text(
    "This is not a game from /table export, which begins with {start}.", start=f'"format": "{FORMAT_NAME}"'
)
_PERSONAL_KEYS = ("user_id", "tables", "free_rolls")
_EPUB = re.compile(rb"PK\x03\x04.{26}mimetype", re.DOTALL)


class ListPosition(NamedTuple):
    """How many of the parser's events come before a list's items, and how many items it has."""

    start: int
    length: int


@dataclass(frozen=True)
class ExportFile:
    """Its lists share one open file, so read one to its end before starting on another."""

    header: Header
    rules: AnyRules
    state: Any
    state_checksum: str
    lists: Mapping[str, ListPosition]
    characters: int
    """How long it is, unpacked."""
    _file: IO[bytes]

    def log(self) -> Iterator[Entry]:
        return (entry for entry, _ in self.log_with_data())

    def log_with_data(self) -> Iterator[tuple[Entry, Any]]:
        """Each move, and the plain JSON data that it was read from."""
        kind, previous = formats(self.rules).entry, 0
        for index, data in self._items("log"):
            entry = validated(kind, data, ("log", index))
            _check_order(entry, previous, index)
            previous = entry.version
            yield entry, data

    def passages(self) -> Iterator[Passage]:
        return self._validated("passages", PASSAGE)

    def portraits(self) -> Iterator[Portrait]:
        for each in self._validated("portraits", PORTRAIT):
            yield Portrait(each.character, each.author_id, each.image)

    def details(self) -> Iterator[StoredDetail]:
        return self._validated("details", DETAIL)

    def pictures(self) -> Iterator[BookPicture]:
        for each in self._validated("pictures", PICTURE):
            yield BookPicture(each.id, each.passage_id, each.author_id, each.name, each.image)

    def _validated(self, key: str, kind: TypeAdapter[T]) -> Iterator[T]:
        return (validated(kind, data, (key, index)) for index, data in self._items(key))

    def _items(self, key: str) -> Iterator[tuple[int, Any]]:
        if key in self.lists and self.lists[key].length:
            parser = Parser(text_of(self._file, limited=False))
            yield from enumerate(parser.items_at(key, self.lists[key].start))


def read_export(file: IO[bytes], games: Mapping[str, AnyRules], *, limited: bool = True) -> ExportFile:
    """Checks all but the types of the lists' items. Only a `limited` file has a largest size."""
    _require_object(file, limited=limited)
    data, lists = _outline(parser := Parser(text_of(file, limited=limited)))
    if data.get("format") != FORMAT_NAME:
        raise BadFile(_NOT_AN_EXPORT)
    if isinstance(data.get("version"), int) and data["version"] not in LISTS:
        raise BadFile(
            "At {place}: this Tableside reads versions up to {latest}. A later file needs a later release.",
            place="version",
            latest=VERSION,
        )
    header = validated(_HEADER, {key: data[key] for key in data if key not in ("state", *_MOST_ITEMS)}, ())
    if header.game not in games:
        raise BadFile("At {place}: this Tableside plays only {games}.", place="game", games=list(games))
    if "state" not in data:
        raise BadFile(MISSING, place="state")
    if "log" not in lists or not lists["log"].length:
        raise BadFile("At {place}: it should be a list of one or more moves.", place="log")
    for key in _MOST_ITEMS.keys() & data.keys():
        if key not in LISTS.get(header.version, ()):
            raise BadFile(
                "At {place}: no export of version {version} has this key.", place=key, version=header.version
            )
        if key not in lists:
            raise BadFile(NOT_A_LIST, place=key)
    rules = games[header.game]
    state = validated(formats(rules).state, data["state"], ("state",))
    return ExportFile(header, rules, state, checksum(data["state"]), lists, parser.characters, file)


def _require_object(file: IO[bytes], *, limited: bool) -> None:
    file.seek(0)
    if _EPUB.match(file.read(64)):
        raise BadFile(
            "This is the wrong file: it is an EPUB, such as the book from /table keepsake. "
            "The right one is the JSON file from /table export."
        )
    start = next(filter(None, map(str.lstrip, text_of(file, limited=limited))), "")
    if not start:
        raise BadFile("The file is empty.")
    if start.startswith("<"):
        raise BadFile(
            "This is the wrong file: it is a web page, such as the book from /table keepsake. "
            "The right one is the JSON file from /table export."
        )
    if not start.startswith("{"):
        raise BadFile(_NOT_AN_EXPORT)


def _outline(parser: Parser) -> tuple[dict[str, Any], dict[str, ListPosition]]:
    """The file's outer object without what its lists hold, and where those are."""
    data, lists, characters, values = dict[str, Any](), dict[str, ListPosition](), 0, 0
    for key, start in parser.outer_keys():
        if key in data:
            raise repeated(key)
        if key in _PERSONAL_KEYS and "format" not in data:
            raise BadFile(
                "This is the wrong file: it is one person's data, from /privacy. "
                "The right one is the JSON file from /table export."
            )
        if start[0] == "start_array" and key in _MOST_ITEMS:
            data[key], lists[key] = [], _counted(parser, key)
            continue
        data[key] = parser.part(start)
        characters, values = characters + parser.length, values + parser.values
        if len(data) > _MOST_KEYS or characters > 1.5 * LONGEST_PART or values > MOST_VALUES:
            raise BadFile(_NOT_AN_EXPORT)
    return data, lists


def _counted(parser: Parser, key: str) -> ListPosition:
    start, length = parser.position, 0
    for length, _ in enumerate(parser.items(), 1):
        if length > _MOST_ITEMS[key]:
            raise too_many_items(key, _MOST_ITEMS[key])
    return ListPosition(start, length)


def _check_order(entry: Entry, previous: int, index: int) -> None:
    if not previous < entry.version <= _LAST_VERSION:
        raise BadFile(
            "At {place}: versions should rise from one move to the next.", place=at("log", index, "version")
        )
    if not 0 <= entry.at <= LAST_SECOND:
        raise BadFile("At {place}: it should be a time in seconds since 1970.", place=at("log", index, "at"))
    # A player's export from release 1.0.0 has the undo of a hidden move, and a gap where that move was.
    if any(isinstance(event, Undone) and event.version >= entry.version for event in entry.events):
        raise BadFile("At {place}: it undoes a move that had not been made.", place=at("log", index))
