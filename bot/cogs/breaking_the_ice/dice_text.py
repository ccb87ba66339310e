"""Dice in words, for those who do not see the pictures."""

from collections.abc import Iterable

from bot.games.breaking_the_ice.sheet import Sheet
from bot.games.breaking_the_ice.turn_state import ALL, CONFLICT_DICE, Awards, Die, Turn
from bot.ui.message.text import clip, count, plain


def faces(dice: Iterable[Die]) -> str:
    return " ".join(_face(die) for die in dice)


def _face(die: Die) -> str:
    face = f"**{die.face}✓**" if die.success else str(die.face)
    return face if die.was is None else f"~~{die.was}~~→{face}"


def by_kind(turn: Turn) -> str:
    shared = [die for used in turn.compatibilities for die in used.dice]
    kinds = {
        "Attraction": turn.attraction,
        "Bonus": turn.bonus,
        "Conflict": turn.conflict,
        "Compatibility": shared,
    }
    return " · ".join(f"{kind}\u00a0{faces(dice)}" for kind, dice in kinds.items() if dice)


def successes(number: int) -> str:
    return count(number, "Success", "Successes")


def dice(number: int, kind: str = "") -> str:
    return count(number, f"{kind} die".strip(), f"{kind} dice".strip())


def awards(given: Awards, sheet: Sheet) -> list[str]:
    """The items of a list. Each stands alone, so none has to fit the grammar of a sentence."""
    items = [dice(given.bonus, "Bonus")] if given.bonus else []
    if given.conflict:
        items.append(dice(CONFLICT_DICE, "Conflict"))
    names = [name for index, name in enumerate(sheet.compatibilities) if index in given.compatibilities]
    if len(names) == 1:
        items.append(f"The second die for “{plain(clip(names[0], 60))}”")
    elif names:
        items.append(f"The second die for each of {len(names)} Compatibilities")
    if given.rerolls:
        items.append(
            "A Re-Roll of every failed die" if given.rerolls == ALL else count(given.rerolls, "Re-Roll")
        )
    return items
