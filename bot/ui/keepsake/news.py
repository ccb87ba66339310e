"""What a teller is given for a recap, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from bot.engine.events import Entry
from bot.games.protocol import Tagged
from bot.ui.message.screen import Field
from bot.ui.message.text import clip


@dataclass(frozen=True)
class RecentMoves:
    """Those that stand, oldest first, as everyone may see them."""

    entries: Sequence[Entry]
    last_chapter: Sequence[Entry]
    line: Callable[[Entry, Tagged], str]
    """The first line that the log has for an event, which is its news. The rest is detail."""


@dataclass(frozen=True)
class Item:
    text: str
    """Markdown."""
    rank: int = 0
    """When room is short, the highest rank goes first, and within a rank the earliest."""
    heading: str = ""
    """In place of its part's own."""


@dataclass(frozen=True)
class News:
    heading: str
    items: Sequence[Item]
    room: int
    """Characters."""
    rest: str = ""
    """Where to read whatever did not fit."""

    def fields(self, share: float) -> list[Field]:
        """As much as fits that share of its room, in order."""
        kept = self._kept(int(self.room * share))
        if self.rest and len(kept) < len(self.items):
            kept.append(replace(kept[-1], text=f"-# {self.rest}"))
        runs = groupby(kept, lambda item: item.heading or self.heading)
        return [Field(heading, "\n".join(item.text for item in run)) for heading, run in runs]

    def _kept(self, room: int) -> list[Item]:
        kept, headings = dict[int, Item](), set[str]()
        for place, item in sorted(enumerate(self.items), key=lambda pair: (pair[1].rank, -pair[0])):
            size = len(f"{item.text}\n") + (0 if item.heading in headings else len(item.heading))
            if kept and size > room:
                break
            kept[place] = replace(item, text=clip(item.text, room))
            room -= size
            headings.add(item.heading)
        return [kept[place] for place in sorted(kept)]
