"""Where the labels of a tree go, so that none overlaps another and no branch runs behind one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.ui.drawing.canvas import Box, Point

_GAP = 6
_BRANCH_LENGTHS = (14, 24, 40, 62, 90, 125, 170)
_DIRECTIONS = [(math.cos(turn), math.sin(turn)) for turn in (math.tau * n / 28 - 0.3 for n in range(28))]
INDENT = 30


@dataclass(frozen=True)
class Node:
    width: float
    height: float
    parent: int = 0
    """An earlier node. The first node is the root, and has none."""


@dataclass(frozen=True)
class Placed:
    box: Box
    branch: tuple[Point, ...] = ()
    """The path from its parent."""


def radiate(nodes: Sequence[Node], width: float) -> list[Placed] | None:
    """Each node's place round the root, within `width` centred on x = 0; or `None` if they would tangle.

    Growing in the order given leaves earlier labels where they were, so it is tried first. Where that
    hems a parent in, other orders and more open growth are tried.
    """
    written = range(len(nodes))
    by_depth = sorted(written, key=lambda number: depth(nodes, number))
    for order, pull in ((written, 1), (by_depth, 1), (written, 0.2), (by_depth, 0.2), (by_depth, -0.3)):
        if placed := _grow(nodes, order, width, pull):
            return placed
    return None


def depth(nodes: Sequence[Node], number: int) -> int:
    return depth(nodes, nodes[number].parent) + 1 if number else 0


def _grow(nodes: Sequence[Node], order: Sequence[int], width: float, pull: float) -> list[Placed] | None:
    placed = {0: Placed(Box.around((0, 0), nodes[0].width, nodes[0].height))}
    for number in order[1:]:
        parent = placed[nodes[number].parent]
        others = [other for other in placed.values() if other is not parent]
        spots = _spots(nodes[number], parent, width, pull)
        if not (spot := next((spot for spot in spots if _is_clear(spot, others)), None)):
            return None
        placed[number] = spot
    return [placed[number] for number in range(len(nodes))]


def _spots(node: Node, parent: Placed, width: float, pull: float) -> Iterator[Placed]:
    """Places round the parent, best first. `pull` is how much nearness to the root counts."""
    start = parent.box.centre
    reach_x = (parent.box.right - parent.box.left + node.width) / 2
    reach_y = (parent.box.bottom - parent.box.top + node.height) / 2
    ranked = []
    for dx, dy in _DIRECTIONS:
        touching = 1 / max(abs(dx) / reach_x, abs(dy) / reach_y)
        for length in _BRANCH_LENGTHS:
            x, y = start[0] + dx * (touching + length), start[1] + dy * (touching + length)
            if abs(x) + node.width / 2 <= width / 2:
                ranked.append((length + touching * 0.25 + pull * math.hypot(x * 0.1, y * 1.2), x, y))
    for _, x, y in sorted(ranked):
        box = Box.around((x, y), node.width, node.height)
        room = box.grown(_GAP)
        if not room.overlaps(parent.box) and not _runs_behind(parent.branch, room):
            yield Placed(box, (start, (x, y)))


def _is_clear(spot: Placed, others: Sequence[Placed]) -> bool:
    room = spot.box.grown(_GAP)
    return not any(room.overlaps(other.box) for other in others) and not any(
        _runs_behind(spot.branch, other.box.grown(_GAP / 2))
        or _runs_behind(other.branch, room)
        or _cross(spot.branch, other.branch)
        for other in others
    )


def _runs_behind(branch: Sequence[Point], box: Box) -> bool:
    if not branch:
        return False
    a, b = branch
    left, top, right, bottom = box
    if (
        max(a[0], b[0]) <= left
        or min(a[0], b[0]) >= right
        or max(a[1], b[1]) <= top
        or min(a[1], b[1]) >= bottom
    ):
        return False
    return len({_side(a, b, (x, y)) > 0 for x in (left, right) for y in (top, bottom)}) == 2


def _cross(one: Sequence[Point], other: Sequence[Point]) -> bool:
    """Whether two straight branches cross. Sharing an end is not crossing."""
    if not other or {*one} & {*other}:
        return False
    (a, b), (c, d) = one, other
    return _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0


def _side(a: Point, b: Point, point: Point) -> float:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def outline(nodes: Sequence[Node]) -> list[Placed]:
    """One label a row, each a step to the right of its parent. Any tree can be laid out so."""
    span = max(depth(nodes, number) * INDENT + node.width for number, node in enumerate(nodes))
    placed: dict[int, Placed] = {}
    top = 0.0
    for number in _family(nodes, 0):
        node = nodes[number]
        left = depth(nodes, number) * INDENT - span / 2
        box = Box(left, top, left + node.width, top + node.height)
        placed[number] = Placed(box, _elbow(placed[node.parent].box, box) if number else ())
        top = box.bottom + _GAP
    return [placed[number] for number in range(len(nodes))]


def _elbow(parent: Box, child: Box) -> tuple[Point, ...]:
    x, y = parent.left + INDENT / 2, child.centre[1]
    return (x, parent.centre[1]), (x, y - 10), (x + 3, y - 3), (x + 10, y), child.centre


def _family(nodes: Sequence[Node], number: int) -> Iterator[int]:
    yield number
    for child in range(number + 1, len(nodes)):
        if nodes[child].parent == number:
            yield from _family(nodes, child)
