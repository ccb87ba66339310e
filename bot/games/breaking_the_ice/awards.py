"""A Turn's dice: which are on offer, and rolling them."""

from dataclasses import replace

from bot.games.breaking_the_ice.events import Rolled
from bot.games.breaking_the_ice.sheet import Sheet
from bot.games.breaking_the_ice.turn_state import (
    ALL,
    BONUS_DICE,
    CONFLICT_DICE,
    Awards,
    CompatibilityDice,
    Die,
    Turn,
)
from bot.games.protocol import Dice, Refusal
from bot.language import Plural


def on_offer(turn: Turn) -> Awards:
    """The most that the Guide could give now. Bonus dice in the same award may fail, and add Re-Rolls."""
    bonus = turn.bonus_left if turn.attraction else 0
    return Awards(bonus, turn.rerolls_left, not turn.conflict, turn.to_affirm)


def to_earn(turn: Turn, sheet: Sheet) -> Awards:
    """What is on offer, and what would be once `bring_in` had rolled the dice that come before it."""
    shared = sorted((*turn.to_affirm, *turn.unused(len(sheet.compatibilities))))
    return replace(on_offer(turn), bonus=turn.bonus_left, compatibilities=tuple(shared))


def exhausted(turn: Turn, sheet: Sheet) -> bool:
    return bool(turn.attraction) and not on_offer(turn) and not turn.unused(len(sheet.compatibilities))


def check(turn: Turn, wanted: Awards) -> None:
    if (wanted.bonus or wanted.rerolls) and not turn.attraction:
        raise Refusal("The Attraction dice come first. Open the scene, then roll them.")
    if wanted.bonus and turn.rerolled:
        raise Refusal("The first Re-Roll closed Bonus dice for this Turn.")
    if wanted.bonus > turn.bonus_left:
        raise Refusal(
            Plural(
                "A Turn has {most} Bonus dice, and this one has {n} left.",
                "A Turn has {most} Bonus dice, and this one has {n} left.",
                turn.bonus_left,
                most=BONUS_DICE,
            )
        )
    if wanted.rerolls and not turn.rerolls_left and not wanted.bonus:
        raise Refusal("No die can be re-rolled: only a failed Attraction or Bonus die can, and only once.")
    if wanted.conflict and turn.conflict:
        raise Refusal("The Conflict has been played this Turn already.")
    if not set(wanted.compatibilities) <= set(turn.to_affirm):
        raise Refusal("The Guide's die for a Compatibility follows the Active Player's, once a Turn.")


def remaining(turn: Turn, asked: Awards, given: Awards) -> Awards:
    """What is left of a request, now that `given` has been rolled."""
    offer = on_offer(turn)
    bonus = max(min(asked.bonus - given.bonus, offer.bonus), 0)
    # Where no number was asked for, the number that the Guide gives is the answer.
    rerolls = (0 if given.rerolls else ALL) if asked.rerolls == ALL else max(asked.rerolls - given.rerolls, 0)
    affirmable = tuple(index for index in asked.compatibilities if index in offer.compatibilities)
    return Awards(
        bonus, rerolls if bonus or offer.rerolls else 0, asked.conflict and offer.conflict, affirmable
    )


def attraction(turn: Turn, sheet: Sheet, dice: Dice) -> tuple[Turn, Rolled]:
    if turn.attraction:
        raise Refusal("The Attraction dice have been rolled this Turn already.")
    # Not translated: a die's purpose is stored.
    rolled = tuple(_die(turn, f"Attraction die {n + 1}", dice) for n in range(sheet.attraction))
    return replace(turn, attraction=rolled), Rolled("attraction", rolled)


def first_compatibility_die(turn: Turn, sheet: Sheet, index: int, dice: Dice) -> tuple[Turn, Rolled]:
    if index not in turn.unused(len(sheet.compatibilities)):
        raise Refusal("Each Compatibility on the sheet comes into a Turn only once.")
    # Not translated: a die's purpose is stored.
    rolled = (_die(turn, f"Compatibility {index + 1}, die 1", dice),)
    turn = replace(turn, compatibilities=(*turn.compatibilities, CompatibilityDice(index, rolled)))
    return turn, Rolled("compatibility", rolled, compatibility=sheet.compatibilities[index])


def bring_in(turn: Turn, sheet: Sheet, wanted: Awards, dice: Dice) -> tuple[Turn, list[Rolled]]:
    """Checks `wanted`, and rolls the dice that must come before it.

    Those are the Attraction dice before Bonus dice, and the first die of each Compatibility.
    """
    new = [index for index in turn.unused(len(sheet.compatibilities)) if index in wanted.compatibilities]
    due = replace(wanted, compatibilities=tuple(i for i in wanted.compatibilities if i not in new))
    opens = wanted.bonus and not turn.attraction
    check(turn, replace(due, bonus=0, rerolls=0) if opens else due)
    rolls = []
    if opens:
        turn, rolled = attraction(turn, sheet, dice)
        rolls.append(rolled)
    for index in new:
        turn, rolled = first_compatibility_die(turn, sheet, index, dice)
        rolls.append(rolled)
    return turn, rolls


def give(turn: Turn, sheet: Sheet, given: Awards, note: str, dice: Dice) -> tuple[Turn, list[Rolled]]:
    """Rolls awards that `check` has passed. Re-Rolls go last, as they close Bonus dice."""
    rolls = []
    if given.bonus:
        # Not translated: a die's purpose is stored.
        new = tuple(_die(turn, f"Bonus die {len(turn.bonus) + n + 1}", dice) for n in range(given.bonus))
        turn = replace(turn, bonus=turn.bonus + new)
        rolls.append(Rolled("bonus", new))
    if given.conflict:
        # Not translated: a die's purpose is stored.
        new = tuple(_die(turn, f"Conflict die {n + 1}", dice) for n in range(CONFLICT_DICE))
        turn = replace(turn, conflict=new)
        rolls.append(Rolled("conflict", turn.conflict))
    for index in dict.fromkeys(given.compatibilities):
        # Not translated: a die's purpose is stored.
        die = _die(turn, f"Compatibility {index + 1}, die 2", dice)
        used = (replace(c, dice=(c.dice[0], die)) if c.index == index else c for c in turn.compatibilities)
        turn = replace(turn, compatibilities=tuple(used))
        rolls.append(Rolled("compatibility", (die,), compatibility=sheet.compatibilities[index]))
    if given.rerolls and turn.rerolls_left:
        turn, new = _reroll(turn, given.rerolls, dice)
        rolls.append(Rolled("reroll", new))
    return turn, [replace(rolls[0], note=note), *rolls[1:]]


def _reroll(turn: Turn, most: int, dice: Dice) -> tuple[Turn, tuple[Die, ...]]:
    # Not translated: a die's purpose is stored.
    pools = {"Attraction": list(turn.attraction), "Bonus": list(turn.bonus)}
    failed = [(name, at) for name, pool in pools.items() for at, die in enumerate(pool) if die.can_reroll]
    for name, at in failed[:most]:
        # Not translated: a die's purpose is stored.
        die = _die(turn, f"Re-Roll of {name} die {at + 1}", dice)
        pools[name][at] = replace(die, was=pools[name][at].face)
    attraction, bonus = map(tuple, pools.values())
    rolled = tuple(pools[name][at] for name, at in failed[:most])
    return replace(turn, attraction=attraction, bonus=bonus), rolled


def _die(turn: Turn, which: str, dice: Dice) -> Die:
    return Die(dice.roll(6, f"Date {turn.date}, Turn {turn.number}, {which}", turn.active))
