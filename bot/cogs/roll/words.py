"""A roll in words."""

from collections.abc import Iterable, Iterator

from bot.language import number, tr, trn
from bot.roller.roll import Roll

LISTED_DICE = 30
"""Beyond this many, the one-line summary gives only the result."""
SHOWN_EARLIER = 8
"""How many of a die's earlier faces fit on the roll itself. The full list has the rest."""


def summary(dice: Roll) -> str:
    """As in "2d6+1: 3, 5 = **9**". A dropped die is in parentheses."""
    expression = dice.expression
    if expression.target:
        result = "→ " + trn("**{n:,} Success**", "**{n:,} Successes**", len(dice.successes))
    else:
        result = f"= **{number(dice.total)}**"
    lone = len(dice.faces) == 1 and not expression.modifier and not expression.target
    if lone or len(dice.faces) > LISTED_DICE:
        return f"`{expression}` {result}"
    if len(expression.pools) == 1 and not expression.pools[0].keep:
        return f"`{expression}`: {', '.join(map(str, dice.faces))} {result}"
    dropped = dice.dropped
    faces = [f"({face})" if place in dropped else str(face) for place, face in enumerate(dice.faces)]
    return f"`{expression}`: {', '.join(faces)} {result}"


def result(dice: Roll) -> str:
    total = tr("Total **{total:,}**", total=dice.total)
    if target := dice.expression.target:
        successes = trn(
            "**{n:,} Success** ({target} or more)",
            "**{n:,} Successes** ({target} or more)",
            len(dice.successes),
            target=target,
        )
        return f"{successes} · {total}"
    if dice.expression.succeeds_from:
        return f"{total} · " + tr("5s and 6s: **{n:,}**", n=len(dice.successes))
    return total


def histories(dice: Roll, places: Iterable[int], most: int) -> Iterator[str]:
    """A line for each die: up to `most` earlier faces struck through, then the present one."""
    sides, dropped = dice.sides, dice.dropped
    for place in places:
        faces = f"{_chain(dice.earlier_at(place), most)}**{dice.faces[place]}**"
        if place in dropped:
            faces = tr("{faces} (dropped)", faces=faces)
        if len(dice.expression.pools) > 1:
            yield tr("Die {number:,} (d{sides}): {faces}", number=place + 1, sides=sides[place], faces=faces)
        else:
            yield tr("Die {number:,}: {faces}", number=place + 1, faces=faces)


def _chain(earlier: tuple[int, ...], most: int) -> str:
    skipped = "… " if len(earlier) > most else ""
    return skipped + "".join(f"~~{face}~~ → " for face in earlier[-most:])
