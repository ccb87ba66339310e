"""All that the story needs to know of a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bot.engine.table import Table
from bot.games.protocol import Seat, Tagged
from bot.language import tr


@dataclass(frozen=True)
class Role:
    """A character, as someone who can speak."""

    id: int
    """The key of their portrait."""
    name: str
    seat: Seat
    standing: Literal["on stage", "offstage", "gone"] = "on stage"  # Not translated: never shown.


@dataclass(frozen=True)
class ChapterStart:
    number: int
    """From 1. Whatever comes before the first is the prologue, which is number 0."""
    title: str = ""
    """What the game's own moves called it."""


class Storyline:
    """The defaults suit a game with no characters and no set-up."""

    has_set_up = False

    def cast(self, table: Table[Any]) -> Sequence[Role]:
        """The characters in play. Pass the table as its reader may see it."""
        return ()

    def colour(self, table: Table[Any], character: int | None) -> int | None:
        """A character's, or the game's own for someone who speaks as themselves."""
        return None

    def named(self, event: Tagged) -> Iterable[Role]:
        """Those whom an event brings on, changes or takes off. It is given only what everyone may see."""
        return ()

    def ends_set_up(self, event: Tagged) -> bool:
        """Talk is story from the first such event on."""
        return False

    def is_paperwork(self, event: Tagged) -> bool:
        """Whether it only fills in a sheet or sets a rule, which players do in threads for chatter too."""
        return False

    def opens_chapter(self, event: Tagged) -> ChapterStart | None:
        return None

    def chapter_label(self, number: int) -> str:
        """What a chapter is called if it has no title, and what stands above its title if it has one."""
        return tr("The story")

    def caption(self, table: Table[Any], topic: str) -> str:
        """Plain text, for narration that makes no sense without its question."""
        return ""

    def topics_on_panel(self, table: Table[Any]) -> Iterable[str]:
        """Of narration that stands on the panel, and has no message of its own."""
        return ()

    def part(self, table: Table[Any]) -> int | None:
        """For a game of a few fixed parts, the one that it has reached. Set-up is 0."""
        return None

    def speaks_for_the_world(self, seat: Seat) -> bool:
        """Whether a seat narrates, so that by default it speaks as itself and not as a character."""
        return False
