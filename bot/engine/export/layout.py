"""The export file: one game as versioned, readable JSON. `docs/export.md` describes it."""

import json
import zlib
from typing import Annotated, Any, Final, Literal

from pydantic import AfterValidator, Base64Bytes, BaseModel, ConfigDict, Field, PlainSerializer, TypeAdapter

from bot.engine.play.safety import MOST_LIMITS
from bot.engine.story.passage import LABEL_LIMIT
from bot.engine.table import MOST_SEATS, Limit
from bot.games.protocol import Rating, record
from bot.games.text import Name, normalized, tidy
from bot.language import ENGLISH
from bot.store.queries.story.book_details import Detail, DetailKind
from bot.store.queries.story.pictures import BookPicture
from bot.store.queries.story.portraits import Portrait

FORMAT_NAME: Final = "tableside"
VERSION = 3
LAST_SECOND = 2**33

LISTS = {
    1: ("log",),
    2: ("log", "passages", "portraits"),
    3: ("log", "passages", "portraits", "details", "pictures"),
}
"""By version: the keys whose lists grow with the game, and so are never held whole."""

# As a string, since many JSON tools round numbers of this size.
_Id = Annotated[int, Field(gt=0, lt=2**63), PlainSerializer(str)]
_Number = Annotated[int, Field(ge=0, lt=2**31)]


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
    character: _Number
    author_id: _Id | None
    image: Base64Bytes

    @classmethod
    def of(cls, portrait: Portrait) -> "StoredPortrait":
        return cls(portrait.character, portrait.author_id, portrait.image)


@record
class StoredDetail:
    """A pen name is its author's, so no file can give someone a name that their erasure would miss."""

    kind: DetailKind
    author_id: _Id | None
    text: str
    chapter: _Number | None = None
    thread: _Id | None = None

    @classmethod
    def of(cls, detail: Detail) -> "StoredDetail":
        chapter = detail.number if detail.kind == "chapter" else None
        thread = detail.number if detail.kind == "thread" else None
        return cls(detail.kind, detail.author_id, detail.text, chapter, thread)

    def detail(self) -> Detail:
        number = self.author_id if self.kind == "pen_name" else self.chapter or self.thread
        return Detail(self.kind, number or 0, self.author_id, self.text)


@record
class StoredPicture:
    id: Annotated[int, Field(ge=0, lt=2**63), PlainSerializer(str)]
    passage_id: _Id | None
    author_id: _Id | None
    name: Annotated[str, Field(max_length=LABEL_LIMIT), AfterValidator(tidy)]
    image: Base64Bytes

    @classmethod
    def of(cls, picture: BookPicture) -> "StoredPicture":
        return cls(picture.id, picture.passage_id, picture.author_id, picture.name, picture.image)


PORTRAIT = TypeAdapter(StoredPortrait)
DETAIL = TypeAdapter(StoredDetail)
PICTURE = TypeAdapter(StoredPicture)


def checksum(part: Any) -> str:
    """Of the state or a move, as plain JSON data."""
    text = normalized("NFC", json.dumps(part, sort_keys=True, ensure_ascii=False))
    return f"{zlib.crc32(text.encode()):08x}"
