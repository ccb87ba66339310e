"""The exact chance that a Turn reaches a number of Successes."""

from fractions import Fraction
from math import comb

from bot.games.breaking_the_ice.sheet import Sheet
from bot.games.breaking_the_ice.turn_state import CONFLICT_DICE, Turn

_ONE_TRY = Fraction(2, 6)
_TWO_TRIES = 1 - (1 - _ONE_TRY) ** 2


def chance(needed: int, one_try: int, two_tries: int) -> Fraction:
    """Of at least `needed` Successes, from dice that are rolled once and dice that get a Re-Roll."""
    fewer = (
        _exactly(some, one_try, _ONE_TRY) * _exactly(others, two_tries, _TWO_TRIES)
        for some in range(needed)
        for others in range(needed - some)
    )
    return 1 - sum(fewer, Fraction())


def turn_chance(
    turn: Turn, sheet: Sheet, target: int, *, rerolls: bool = True, conflict: bool = True
) -> Fraction:
    """Of reaching `target` if every die that is left is earned."""
    fresh = turn.bonus_left + (0 if turn.attraction else sheet.attraction)
    once = turn.compatibility_dice_left(len(sheet.compatibilities))
    once += CONFLICT_DICE if conflict and not turn.conflict else 0
    needed = target - turn.successes
    return chance(needed, once + turn.rerolls_left, fresh) if rerolls else chance(needed, once + fresh, 0)


def _exactly(successes: int, dice: int, each: Fraction) -> Fraction:
    return comb(dice, successes) * each**successes * (1 - each) ** (dice - successes)
