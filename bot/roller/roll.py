"""Dice on the table: what they show, which are selected, and re-rolling those."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from bot.games.protocol import Refusal, record
from bot.roller import mistakes
from bot.roller.expression import MOST_DICE, Expression, Pool

Throw = Callable[[int, int], tuple[int, ...]]
"""Gives the faces of so many dice of so many sides."""

REMEMBERED_FACES = 100_000
"""Shared among a roll's dice. It bounds what endless re-rolling can make the bot store."""


@record
class Roll:
    """A die is known by its place, which it keeps."""

    expression: Expression
    faces: tuple[int, ...]
    earlier: tuple[tuple[int, ...], ...] = ()
    """Each die's faces before its present one, oldest first. Dice past the end have none."""
    selected: frozenset[int] = frozenset()
    rerolls: int = 0

    def pools(self) -> Iterator[tuple[Pool, range]]:
        """Each pool with its dice's places."""
        start = 0
        for pool in self.expression.pools:
            yield pool, range(start, start := start + pool.count)

    def earlier_at(self, place: int) -> tuple[int, ...]:
        return self.earlier[place] if place < len(self.earlier) else ()

    @property
    def memory(self) -> int:
        """How many earlier faces each die remembers."""
        return REMEMBERED_FACES // len(self.faces)

    @property
    def sides(self) -> list[int]:
        return [pool.sides for pool, places in self.pools() for _ in places]

    @property
    def dropped(self) -> set[int]:
        """Of equal faces, the first is kept."""
        dropped: set[int] = set()
        for pool, places in self.pools():
            if pool.keep:
                ranked = sorted(places, key=self.faces.__getitem__, reverse=pool.keep > 0)
                dropped.update(ranked[abs(pool.keep) :])
        return dropped

    @property
    def total(self) -> int:
        total, start = self.expression.modifier, 0
        for pool in self.expression.pools:
            faces = self.faces[start : (start := start + pool.count)]
            if pool.keep:
                faces = tuple(sorted(faces, reverse=pool.keep > 0)[: abs(pool.keep)])
            total += -sum(faces) if pool.subtracted else sum(faces)
        return total

    @property
    def successes(self) -> set[int]:
        least = self.expression.succeeds_from
        return {place for place, face in enumerate(self.faces) if 0 < least <= face} - self.dropped

    @property
    def failed(self) -> set[int]:
        least = self.expression.succeeds_from
        return {place for place, face in enumerate(self.faces) if face < least}


def roll(expression: Expression, throw: Throw) -> Roll:
    faces: tuple[int, ...] = ()
    for pool in expression.pools:
        faces += throw(pool.count, pool.sides)
    return Roll(expression, faces)


def select(dice: Roll, places: Iterable[int]) -> Roll:
    """`dice` with just these selected."""
    selected = frozenset(places)
    if not all(0 <= place < len(dice.faces) for place in selected):
        raise Refusal("This roll has no such die.")
    return replace(dice, selected=selected)


def reroll(dice: Roll, throw: Throw) -> Roll:
    if not dice.selected:
        raise Refusal("No dice are selected. Tap the ones to re-roll first.")
    faces, sides = list(dice.faces), dice.sides
    earlier = [dice.earlier_at(place) for place in range(len(faces))]
    for place in sorted(dice.selected):
        earlier[place] = (*earlier[place], faces[place])[-dice.memory :]
        (faces[place],) = throw(1, sides[place])
    return Roll(dice.expression, tuple(faces), tuple(earlier), rerolls=dice.rerolls + 1)


def add_dice(dice: Roll, count: int, throw: Throw) -> Roll:
    """Rolls more of the last kind of die, leaving the others as they lie."""
    if len(dice.faces) + count > MOST_DICE:
        raise Refusal(mistakes.TOO_MANY_DICE)
    *others, last = dice.expression.pools
    expression = replace(dice.expression, pools=(*others, replace(last, count=last.count + count)))
    return replace(dice, expression=expression, faces=dice.faces + throw(count, last.sides))
