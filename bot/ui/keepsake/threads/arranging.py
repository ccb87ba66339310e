"""Puts each section where it began, and the rest of the story around them."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from bot.ui.keepsake.blocks import Shift
from bot.ui.keepsake.threads.sections import ThreadSection
from bot.ui.keepsake.threads.steps import Step


def arranged(steps: Sequence[Step], sections: Sequence[ThreadSection]) -> Iterator[Step | Shift]:
    starts, contents = {each.own[0]: each for each in sections}, _contents(steps, sections)
    taken = set(chain.from_iterable(contents.values()))
    order = [index for index in range(len(steps)) if index in starts or index not in taken]
    prose = (index for index in order if index in starts or steps[index].kind == "post")
    following = {index: steps[then] for index, then in pairwise(prose) if index in starts}
    for index in order:
        if section := starts.get(index):
            yield from _told(section, [steps[each] for each in contents[index]], following.get(index))
        else:
            yield steps[index]


def _told(section: ThreadSection, steps: Sequence[Step], following: Step | None) -> Iterator[Step | Shift]:
    """There is no shift home if the same thread goes straight on in the next chapter."""
    is_home_next = section.leaves_moves or bool(following and following.thread is None)
    yield Shift(section.thread, is_apart=is_home_next and all(step.kind != "ordered" for step in steps))
    yield from steps
    if is_home_next or not following or following.thread != section.thread:
        yield Shift(None, waits=not is_home_next)


def _contents(steps: Sequence[Step], sections: Sequence[ThreadSection]) -> dict[int, list[int]]:
    """By where each section began. A move that keeps its order goes to the first that takes it."""
    contents, free_from = {}, 0
    for section in sections:
        start, end = section.own[0], section.takes_moves_to + 1
        moves = (i for i in range(max(start, free_from), end) if steps[i].kind in ("ordered", "silent"))
        held = (i for i in section.own if steps[i].kind in ("post", "alone"))
        contents[start], free_from = sorted(chain(moves, held)), max(free_from, end)
    return contents
