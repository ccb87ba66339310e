"""The export file: one game as versioned, readable JSON. `docs/export.md` describes it."""

import gzip
import json
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, ConfigDict, Field

from bot.engine.events import Entry
from bot.engine.formats import AnyRules, formats
from bot.engine.safety import MOST_LIMITS
from bot.engine.sight import log_seen, table_seen
from bot.engine.table import MOST_SEATS, Limit, Table
from bot.games.protocol import Rating, Seat
from bot.games.text import Name

MARK: Final = "tableside"
VERSION = 1
LAST_SECOND = 2**33


class Header(BaseModel):
    """Everything in the file but the game's state and the log."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Literal["tableside"]
    version: int
    game: str
    whole: bool
    """False if something may be hidden from whoever exported it."""
    started_at: Annotated[int, Field(ge=0, le=LAST_SECOND)]
    ended: bool
    paused: bool
    seed: str | None
    rating: Rating | None
    limits: Annotated[tuple[Limit, ...], Field(max_length=MOST_LIMITS)]
    seats: Annotated[tuple[Name, ...], Field(max_length=MOST_SEATS)]
    checksums: str = ""
    """In an ended game: the state's, then each move's. They show a casual edit, not a forgery."""


@dataclass(frozen=True)
class Archive:
    header: Header
    rules: AnyRules
    state: Any
    log: Sequence[Entry]
    data: dict[str, Any]
    """The file as plain JSON data."""


def exported(table: Table[Any], entries: Sequence[Entry], seat: Seat | None) -> dict[str, Any]:
    """The game as `seat` may see it. It never says who paused, nor holds a running game's seed."""
    header = Header(
        format=MARK,
        version=VERSION,
        game=table.rules.key,
        whole=seat in table.rules.hosts,
        started_at=table.body.started_at,
        ended=table.ended,
        paused=table.paused,
        seed=table.body.seed if table.ended else None,
        rating=table.body.rating,
        limits=table.body.limits,
        seats=tuple(sitter.name for sitter in table.body.sitters),
    )
    game = formats(table.rules)
    data = header.model_dump(mode="json", exclude={"checksums"}) | {
        "state": game.state.dump_python(table_seen(table, seat).state, mode="json"),
        "log": [game.entry_data(entry) for entry in log_seen(table, entries, seat)],
    }
    return data | {"checksums": " ".join(checksums(data)) if table.ended else ""}


def checksums(data: dict[str, Any]) -> list[str]:
    texts = (json.dumps(part, sort_keys=True, ensure_ascii=False) for part in (data["state"], *data["log"]))
    return [f"{zlib.crc32(unicodedata.normalize('NFC', text).encode()):08x}" for text in texts]


def as_file(stem: str, data: Any, room: int) -> tuple[str, bytes]:
    """A file's name and bytes, gzipped if the plain JSON would take more than `room`."""
    text = json.dumps(data, ensure_ascii=False, indent=2).encode() + b"\n"
    return (f"{stem}.json", text) if len(text) <= room else (f"{stem}.json.gz", gzip.compress(text, 6))
