"""Which posts and moves make up each section."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from bot.games.protocol import Seat
from bot.ui.keepsake.threads.steps import Step

_A_FEW_POSTS = 5


@dataclass
class ThreadSection:
    """Its numbers are places in the list of steps."""

    thread: int
    own: list[int]
    """What was written or done in the thread."""
    takes_moves_to: int
    """The moves from its start up to here are set in it, wherever they were made."""
    leaves_moves: bool
    """Whether any that were made while it was being written are set after it."""


class Outline:
    def __init__(self, steps: Sequence[Step], *, has_fixed_parts: bool) -> None:
        self._steps, self._has_fixed_parts = steps, has_fixed_parts
        self._posts_before = [0, *accumulate(step.kind == "post" for step in steps)]
        self._moves_before = [0, *accumulate(step.kind == "ordered" for step in steps)]
        self._threaded_before = [0, *accumulate(step.thread is not None for step in steps)]
        self._writing: dict[tuple[int, Seat | None], range] = {}
        """By chapter and seat, from its first post to its last."""
        posts = Counter((step.chapter, step.thread) for step in steps if step.kind == "post")
        self._busiest = Counter({chapter: count for (chapter, _), count in posts.most_common()[::-1]})
        """By chapter, the most posts in any one place."""
        self._threads = defaultdict[int, list[int]](list)
        for index, step in enumerate(steps):
            if step.thread is not None:
                self._threads[step.thread].append(index)
            if step.kind == "post" and step.seat is not None:
                so_far = self._writing.get(key := (step.chapter, step.seat), range(index, index))
                self._writing[key] = range(so_far.start, index)
        self._chapter_ends = {step.chapter: index + 1 for index, step in enumerate(steps)}

    def sections(self) -> list[ThreadSection]:
        """In the order in which they began."""
        found = (
            self._section(thread, own) for thread, all_ in self._threads.items() for own in self._parts(all_)
        )
        return sorted(found, key=lambda section: section.own[0])

    def _parts(self, thread: list[int]) -> Iterator[list[int]]:
        """A thread's steps, divided where a chapter breaks it."""
        part, posts_in_part, posts_left = list[int](), 0, self._posts_among(thread)
        for chapter, group in groupby(thread, lambda index: self._steps[index].chapter):
            posts = self._posts_among(own := list(group))
            if part:
                written = self._posts_before[self._chapter_ends[chapter]] - self._posts_before[part[0]]
                is_split = written > posts_in_part + posts
                is_ending = part[0] == thread[0] and posts == posts_left <= _A_FEW_POSTS
                runs_on = is_split and (is_ending or 2 * posts < self._busiest[chapter])
                if self._has_fixed_parts or not runs_on:
                    yield part
                    part, posts_in_part = [], 0
            part += own
            posts_in_part, posts_left = posts_in_part + posts, posts_left - posts
        yield part

    def _section(self, thread: int, own: list[int]) -> ThreadSection:
        """Moves keep their order, so it takes those of others too where it gains more of its own by that."""
        steps = self._steps
        writers = {steps[index].seat for index in own if steps[index].kind == "post"}
        end, gained, lost = own[0], 0, 0
        for last, index in pairwise(own):
            if steps[index].chapter != steps[own[0]].chapter:
                break
            others = self._moves_of_others(last, index, writers)
            lost += others
            gained += self._moves_before[index + 1] - self._moves_before[last + 1] - others
            if gained > lost or not lost:
                end, gained, lost = index, 0, 0
        leaves_moves = self._moves_before[own[-1] + 1] > self._moves_before[end + 1]
        return ThreadSection(thread, own, end, leaves_moves or steps[own[-1]].chapter != steps[end].chapter)

    def _moves_of_others(self, last: int, index: int, writers: set[Seat | None]) -> int:
        """How many of the moves between two steps of a thread belong with what was written elsewhere."""
        if any(before[index] > before[last + 1] for before in (self._posts_before, self._threaded_before)):
            return self._moves_before[index] - self._moves_before[last + 1]
        return sum(
            step.kind == "ordered"
            and step.seat not in writers
            and index in self._writing.get((step.chapter, step.seat), ())
            for step in self._steps[last + 1 : index]
        )

    def _posts_among(self, indexes: list[int]) -> int:
        return sum(self._steps[index].kind == "post" for index in indexes)
