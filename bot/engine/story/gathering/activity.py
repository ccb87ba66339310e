"""What the gateway has said of a channel since it was last looked at. It gives ids, and never words."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.story.gathering.deletions import LONG_STRETCH
from bot.engine.story.passage import time_of

SETTLES_IN = 30
"""Seconds without a deletion."""
LONGEST_WAIT = 300


class Deletion(NamedTuple):
    id: int
    in_bulk: bool
    moment: int


@dataclass
class Activity:
    seen: dict[int, int] = field(default_factory=dict)
    """For each account, the id of its last post or interaction."""
    used_at: int = 0
    """The time of the last interaction."""
    has_posts: bool = False
    edited: set[int] = field(default_factory=set)
    deleted: list[Deletion] = field(default_factory=list)
    """In the order in which they went."""

    def note_deleted(self, ids: Collection[int], moment: int, *, in_bulk: bool) -> None:
        self.deleted += (Deletion(id_, in_bulk, moment) for id_ in ids)

    def has_settled(self, now: int) -> bool:
        """Whether any clear-out is over, and so can be seen for what it is."""
        if not self.deleted:
            return True
        is_quiet = abs(now - time_of(self.deleted[-1].moment)) >= SETTLES_IN
        return is_quiet or now - time_of(self.deleted[0].moment) >= LONGEST_WAIT

    def add(self, later: "Activity") -> None:
        self.seen |= later.seen
        self.used_at, self.has_posts = later.used_at or self.used_at, self.has_posts or later.has_posts
        self.edited |= later.edited
        self.deleted += later.deleted


def deleted_before_clear_out(deleted: Sequence[Deletion]) -> set[int]:
    """The passages that their writers deleted just before a clear-out, which leaves no history to check.

    A clear-out that deletes one message at a time works from one end, so it never deletes a message from
    between two that it has yet to delete. Several deletions at the newest end may be a short clear-out.
    """
    found = set[int]()
    for index, (id_, in_bulk, moment) in enumerate(deleted):
        later = deleted[index + 1 :]
        had_newer = any(id_ < each.id < moment and not each.in_bulk for each in later)
        if in_bulk or not any(had_newer or each.in_bulk for each in later if each.id < id_):
            break
        found.add(id_)
        if len(found) == LONG_STRETCH:
            return set()
    are_the_newest = all(each.id < min(found, default=0) or each.id in found for each in deleted)
    return set() if len(found) > 1 and are_the_newest else found
