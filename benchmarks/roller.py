"""Times reading, rolling and formatting against the d20 library, called as Avrae calls it.

Each side goes from the typed text to one line of Markdown that holds the dice, their faces and the total.
Neither keeps anything between calls: d20 turns its own cache off when it allows comments.
"""

import timeit
from collections.abc import Callable
from functools import partial

import d20

from bot.cogs.roll.random_faces import throw
from bot.cogs.roll.words import summary
from bot.roller.notation import read
from bot.roller.roll import roll

TARGETS = {"5d6": 2.5, "2d6+1 # label": 5.0}
CALLS, ROUNDS = 200, 100


def ours(typed: str) -> str:
    return summary(roll(read(typed).expression, throw))


def theirs(typed: str) -> str:
    return str(d20.roll(typed, allow_comments=True))


def microseconds(rollers: list[Callable[[str], str]], typed: str) -> list[float]:
    """The best round of each. They take turns, so that a busy machine slows both alike."""
    rounds = [[timeit.timeit(partial(one, typed), number=CALLS) for one in rollers] for _ in range(ROUNDS)]
    return [min(times) / CALLS * 1e6 for times in zip(*rounds, strict=True)]


def main() -> None:
    for typed, target in TARGETS.items():
        mine, other = microseconds([ours, theirs], typed)
        print(
            f"{typed:14} {mine:5.1f} µs against {other:5.1f} µs: {other / mine:.1f} times (target {target})"
        )
