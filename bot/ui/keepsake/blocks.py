"""What a book is made of, before it is set as a web page or an EPUB."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup

from bot.ui.drawing.look import GOLD, Colour
from bot.ui.message.text import SPOILER

Edition = Literal["story", "dice", "print"]
"""The story alone, the story with its dice, or the story alone as a PDF."""


@dataclass(frozen=True)
class Speaker:
    name: str
    colour: Colour | None = None
    narrates: bool = False
    """A narrating voice goes on after the dice without being named again."""
    characters: Sequence[str] = ()
    """The names of those whom they play, if the speaker is a player and not one character."""


@dataclass(frozen=True)
class Prose:
    speaker: Speaker
    text: str
    """Discord's Markdown."""
    needs_no_name: bool = False
    """Whether a reader can follow it with no name above it."""


@dataclass(frozen=True)
class Chapter:
    title: str
    label: str = ""
    """Set small above the title, such as "Scene 2"."""


@dataclass(frozen=True)
class Section:
    """A break within a chapter, after which the speaker is named again."""

    html: Markup


class LastWords(Section):
    """Such as "The end"."""


@dataclass(frozen=True)
class PlaceBreak(Section):
    """A side thread's heading, or the break at which the main story resumes."""

    again: Markup | None = None
    """What a volume that starts in that thread opens with."""


@dataclass(frozen=True)
class Shift:
    """The story goes to a side thread, or back home. It becomes a `PlaceBreak` if anything is told there."""

    thread: int | None
    is_apart: bool = False
    """Whether play went on elsewhere meanwhile, so that the thread's posts begin no Round."""
    waits: bool = False
    """Whether the dice that come next still go with the thread, since nobody is writing at home."""


class Ornament(Markup):
    """What stands between two Turns or Rounds when there are no dice."""


Block = Chapter | Section | Prose | Shift | Markup
"""Markup is anything that a game's own templates set: dice, a character, a figure."""


@dataclass(frozen=True)
class Face:
    character: int
    name: str
    colour: Colour
    portrait: bytes | None = None

    @property
    def initial(self) -> str:
        """Stands in for a portrait."""
        return next(filter(str.isalnum, SPOILER.sub("", self.name)), "")


@dataclass(frozen=True)
class Cover:
    title: str
    kind: str
    """Such as "A story in three Dates"."""
    authors: Sequence[str]
    byline: str
    subtitle: str = ""
    faces: Sequence[Face] = ()
    """At most four."""
    accent: Colour = GOLD
    dedication: str = ""
    """Discord's Markdown."""
    picture: bytes | None = None
    """A JPEG of any shape, which the writers chose."""
