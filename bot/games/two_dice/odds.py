"""Exact chances, found by counting every pair of faces."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from bot.games.two_dice.action import complications
from bot.games.two_dice.character import Character
from bot.games.two_dice.dice import ActionType, Degree, Ruling, degree


class Chances(NamedTuple):
    """Indexed by `Degree`."""

    failure: Fraction
    success: Fraction
    overwhelming: Fraction

    @property
    def success_or_better(self) -> Fraction:
        return 1 - self.failure


class ContestChances(NamedTuple):
    win: Fraction
    tie: Fraction
    lose: Fraction


class ComplicationChances(NamedTuple):
    any: Fraction
    severe: Fraction


@cache
def of_action(
    action_die: int, approach_die: int, action_type: ActionType, ruling: Ruling = Ruling.AS_ROLLED
) -> Chances:
    pairs = _pairs(action_die, approach_die)
    counts = Counter(ruling.outcome(degree(action_type, *pair)) for pair in pairs)
    return Chances(*(Fraction(counts[each], len(pairs)) for each in Degree))


def of_contest(mine: Chances, theirs: Chances) -> ContestChances:
    win = sum((mine[a] * theirs[b] for a, b in product(Degree, Degree) if a > b), Fraction())
    tie = sum((mine[each] * theirs[each] for each in Degree), Fraction())
    return ContestChances(win, tie, 1 - win - tie)


def of_complication(character: Character) -> ComplicationChances:
    flares = complications(character.marks, range(1, 13))
    return ComplicationChances(
        of_numbers(character, [flare.number for flare in flares]),
        of_numbers(character, [flare.number for flare in flares if flare.severe]),
    )


def of_numbers(character: Character, numbers: Sequence[int]) -> Fraction:
    """The chance that either die shows one of `numbers`."""
    pairs = _pairs(character.action_die, character.approach_die)
    return Fraction(sum(first in numbers or second in numbers for first, second in pairs), len(pairs))


def _pairs(action_die: int, approach_die: int) -> list[tuple[int, int]]:
    return list(product(range(1, action_die + 1), range(1, approach_die + 1)))
