"""A roll in words."""

from collections.abc import Iterable, Iterator

from bot.language import number, tr, trn
from bot.roller.roll import Roll

SHOWN_EARLIER = 8
"""How many of a die's earlier faces fit on the roll itself. The full list has the rest."""


def summary(dice: Roll) -> str:
    """As in "2d6+1 = **9**". The picture and the buttons have the faces."""
    expression, successes = dice.expression, len(dice.successes)
    if expression.target:
        count = trn("**{n:,} Success**", "**{n:,} Successes**", successes)
        return f"`{expression}` → {count} · " + tr("Total **{total:,}**", total=dice.total)
    total = f"`{expression}` = **{number(dice.total)}**"
    return f"{total} · " + tr("5s and 6s: **{n:,}**", n=successes) if expression.succeeds_from else total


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
