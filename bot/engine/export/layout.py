"""The export file: one game as versioned, readable JSON. `docs/export.md` describes it."""

import json
import zlib
from typing import Annotated, Any, Final, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, PlainSerializer, TypeAdapter

from bot.engine.play.safety import MOST_LIMITS
from bot.engine.table import MOST_SEATS, Limit
from bot.games.protocol import Rating, record
from bot.games.text import Name, normalized
from bot.language import ENGLISH

FORMAT_NAME: Final = "tableside"
VERSION = 3
LAST_SECOND = 2**33

LISTS = {1: ("log",), 2: ("log", "passages", "portraits"), 3: ("log", "passages", "portraits")}
"""By version: the keys whose lists grow with the game, and so are never held whole."""


class Header(BaseModel):
    """Everything in the file but the game's state and the lists."""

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
    earlier_seeds: tuple[str, ...] = ()
    language: str = ENGLISH
    rating: Rating | None
    has_adult_words: bool = False
    limits: Annotated[tuple[Limit, ...], Field(max_length=MOST_LIMITS)]
    seats: Annotated[tuple[Name, ...], Field(max_length=MOST_SEATS)]
    checksums: str = ""
    """In an ended game: the state's, then each move's. They show a casual edit, not a forgery."""


@record
class StoredPortrait:
    character: Annotated[int, Field(ge=0, lt=2**31)]
    author_id: Annotated[int, Field(gt=0, lt=2**63), PlainSerializer(str)] | None
    image: Base64Bytes


PORTRAIT = TypeAdapter(StoredPortrait)


def checksum(part: Any) -> str:
    """Of the state or a move, as plain JSON data."""
    text = normalized("NFC", json.dumps(part, sort_keys=True, ensure_ascii=False))
    return f"{zlib.crc32(text.encode()):08x}"
