"""A post's files as Discord last showed them, and which of those could go in the book."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from bot.engine.story.authorship import Post
from bot.engine.story.passage import Passage

_ENDINGS = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".avif", ".gif")


@dataclass(frozen=True)
class File:
    id: int
    name: str
    """As a passage lists it, so between spoiler bars if it is covered."""
    size: int
    url: str
    """It expires, so it is never stored."""


@dataclass(frozen=True)
class Posted:
    post: Post
    files: Sequence[File]
    previews: dict[int, bytes] = field(default_factory=dict)
    """By file, those that have been made so far."""

    @property
    def pictures(self) -> list[File]:
        return [each for each in self.files if is_picture(each.name)]


def is_picture(name: str) -> bool:
    """Discord too goes by the name in deciding what to show."""
    return name.rstrip("|").lower().endswith(_ENDINGS)


def is_covered(name: str) -> bool:
    return name.startswith("||")


def has_pictures(passage: Passage) -> bool:
    return any(map(is_picture, passage.attachments))


def is_illustrated(passage: Passage, chosen: Collection[int | None]) -> bool:
    """Whether its writer has a picture to put in or take out. `chosen` are the passages with one in."""
    return passage.id in chosen or (has_pictures(passage) and not passage.left_out)
