"""What the gateway has said of a channel since it was last looked at. It gives ids, and never words."""

from collections.abc import Collection, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.story.gathering.deletions import LONG_STRETCH


class Deletion(NamedTuple):
    id: int
    in_bulk: bool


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
    deleting_since: float = 0
    deleting_until: float = 0

    def note_deleted(self, ids: Collection[int], now: float, *, in_bulk: bool) -> None:
        self.deleted += (Deletion(id_, in_bulk) for id_ in ids)
        self.deleting_since, self.deleting_until = self.deleting_since or now, now

    def add(self, later: "Activity") -> None:
        self.seen |= later.seen
        self.used_at, self.has_posts = later.used_at or self.used_at, self.has_posts or later.has_posts
        self.edited |= later.edited
        self.deleted += later.deleted

    def taken_back(self, passages: Set[int], opened: int) -> set[int]:
        """The passages that went from among others just before a clear-out, which leaves nothing to look at.

        A clear-out that deletes one message at a time works from one end, so none of its own goes from
        between two that it has yet to delete.
        """
        found: set[int] = set()
        for index, (id_, in_bulk) in enumerate(self.deleted):
            if id_ in passages:
                later = [each for each in self.deleted[index + 1 :] if each.id > opened]
                had_older = any(each.id < id_ for each in later)
                had_newer = any(each.id > id_ or each.in_bulk for each in later)
                if in_bulk or not (had_older and had_newer):
                    break
                found.add(id_)
                if len(found) == LONG_STRETCH:
                    return set()
        return found
