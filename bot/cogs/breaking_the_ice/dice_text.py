"""Dice in words, for those who do not see the pictures."""

from collections.abc import Iterable

from bot.games.breaking_the_ice.sheet import Sheet
from bot.games.breaking_the_ice.turn_state import ALL, CONFLICT_DICE, Awards, Die, Turn
from bot.language import Text, tr, trn
from bot.ui.message.text import clip, plain

KINDS = {
    "attraction": Text("Attraction"),
    "bonus": Text("Bonus"),
    "reroll": Text("Re-Roll"),
    "conflict": Text("Conflict"),
    "compatibility": Text("Compatibility"),
}


def faces(dice: Iterable[Die]) -> str:
    return " ".join(_face(die) for die in dice)


def _face(die: Die) -> str:
    face = f"**{die.face}✓**" if die.success else str(die.face)
    return face if die.was is None else f"~~{die.was}~~→{face}"


def by_kind(turn: Turn) -> dict[str, tuple[Die, ...]]:
    return {
        "attraction": turn.attraction,
        "bonus": turn.bonus,
        "conflict": turn.conflict,
        "compatibility": tuple(die for used in turn.compatibilities for die in used.dice),
    }


def faces_by_kind(turn: Turn) -> str:
    return " · ".join(f"{KINDS[kind]}\u00a0{faces(dice)}" for kind, dice in by_kind(turn).items() if dice)


def attraction_dice(n: int) -> str:
    return trn("{n} Attraction die", "{n} Attraction dice", n)


def bonus_dice(n: int) -> str:
    return trn("{n} Bonus die", "{n} Bonus dice", n)


def conflict_dice() -> str:
    return trn("{n} Conflict die", "{n} Conflict dice", CONFLICT_DICE)


def rerolls(n: int) -> str:
    return trn("{n} Re-Roll", "{n} Re-Rolls", n)


def compatibility_hint(turn: Turn, index: int) -> str:
    if index in turn.to_affirm:
        return tr("1 Compatibility die: the Guide's character joins in")
    return tr("2 Compatibility dice: one brings it in, and the other joins in")


def awards(given: Awards, sheet: Sheet) -> list[str]:
    """The items of a list. Each stands alone, so none has to fit the grammar of a sentence."""
    items = [bonus_dice(given.bonus)] if given.bonus else []
    if given.conflict:
        items.append(conflict_dice())
    names = [name for index, name in enumerate(sheet.compatibilities) if index in given.compatibilities]
    if len(names) == 1:
        items.append(tr("The Guide's die for “{compatibility}”", compatibility=plain(clip(names[0], 60))))
    elif names:
        items.append(
            trn(
                "The Guide's die for {n} Compatibility",
                "The Guide's die for each of {n} Compatibilities",
                len(names),
            )
        )
    if given.rerolls:
        items.append(tr("A Re-Roll of every failed die") if given.rerolls == ALL else rerolls(given.rerolls))
    return items
