"""An outline of a game: who wrote or moved where, in order of time, with none of the words."""

import heapq
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from bot.games.protocol import Seat

MoveKind = Literal["alone", "ordered", "silent", "chapter"]
"""A move can be told apart from the others, must keep its order, tells nothing, or opens a chapter."""


@dataclass(slots=True)
class Step:
    """A post or a move."""

    kind: MoveKind | Literal["post"]
    thread: int | None
    seat: Seat | None
    """`None` for a narrator, who belongs to no one place."""
    version: int
    """Of the move, or of the last move before the post."""
    chapter: int = 0
    """How many chapters have opened by then."""


def in_order_of_time(moves: Iterable[Step], posts: Iterable[Step]) -> list[Step]:
    steps, chapter = list(heapq.merge(moves, posts, key=lambda step: step.version)), 0
    for step in steps:
        step.chapter = chapter = chapter + (step.kind == "chapter")
    return steps
