"""A roll in words."""

from bot.roller.expression import Pool
from bot.roller.roll import Roll
from bot.ui.message.text import count

LISTED_DICE = 30
"""Beyond this many, the one-line summary gives only the result."""
SHOWN_EARLIER = 8
"""How many of a die's earlier faces fit on the roll itself. The full list has the rest."""

HOW = "Tap dice to select them, then re-roll."
UNCOUNTED = "**Not counted** in the game, which is waiting for your move."
SIGHT = {"public": "", "hidden": "Hidden until you reveal it.", "revealed": "Rolled hidden, then revealed."}
GONE = "I no longer have that roll. Rolls are kept for 90 days, or until deleted. /roll makes a new one."


def summary(dice: Roll) -> str:
    """As in "2d6+1: 3, 5 = **9**". A dropped die is in parentheses."""
    expression = dice.expression
    if expression.target:
        result = f"→ **{count(len(dice.successes), 'Success', 'Successes')}**"
    else:
        result = f"= **{dice.total:,}**"
    lone = len(dice.faces) == 1 and not expression.modifier and not expression.target
    if lone or len(dice.faces) > LISTED_DICE:
        return f"`{expression}` {result}"
    if len(expression.pools) == 1 and not expression.pools[0].keep:
        return f"`{expression}`: {', '.join(map(str, dice.faces))} {result}"
    dropped = dice.dropped
    faces = [f"({face})" if place in dropped else str(face) for place, face in enumerate(dice.faces)]
    return f"`{expression}`: {', '.join(faces)} {result}"


def result(dice: Roll) -> str:
    total, successes = f"Total **{dice.total:,}**", len(dice.successes)
    if target := dice.expression.target:
        return f"**{count(successes, 'Success', 'Successes')}** ({target} or more) · {total}"
    return f"{total} · 5s and 6s: **{successes:,}**" if dice.expression.succeeds_from else total


def caption(pool: Pool) -> str:
    return f"minus {pool}" if pool.subtracted else str(pool)


def histories(dice: Roll, places: range, most: int) -> list[str]:
    """A line for each die: up to `most` earlier faces struck through, then the present one."""
    sides, dropped = dice.sides, dice.dropped
    mixed = len(dice.expression.pools) > 1
    return [
        f"Die {place + 1:,}{f' (d{sides[place]})' if mixed else ''}: "
        f"{_chain(dice.earlier_at(place), most)}**{dice.faces[place]}**"
        f"{' (dropped)' if place in dropped else ''}"
        for place in places
    ]


def rerolled(dice: Roll) -> str:
    return "Re-rolled once." if dice.rerolls == 1 else f"Re-rolled {dice.rerolls:,} times."


def not_yours(name: str) -> str:
    return f"Those are {name}'s dice, and only the roller can use their buttons. /roll makes your own."


def _chain(earlier: tuple[int, ...], most: int) -> str:
    skipped = "… " if len(earlier) > most else ""
    return skipped + "".join(f"~~{face}~~ → " for face in earlier[-most:])
