"""Two Dice's house rules, for `/table options`."""

from collections.abc import Mapping

from bot.cogs.two_dice import words
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.games.two_dice import moves
from bot.language import tr
from bot.ui.panel.house_rules import HouseRule, on_or_off


def house_rules(table: AdventureTable) -> list[HouseRule]:
    rules = (
        ("rollable_first", tr("Rollable slots first"), words.ROLLABLE_FIRST(), table.state.rollable_first),
        ("approval_first", tr("Approval before play"), words.APPROVAL_FIRST(), table.state.approval_first),
        ("real_dice", tr("Real dice"), words.REAL_DICE(), table.state.real_dice),
    )
    return [
        HouseRule(key, name, meaning, on_or_off(), "on" if is_on else "off", "off")
        for key, name, meaning, is_on in rules
    ]


def change_house_rules(table: AdventureTable, changed: Mapping[str, str]) -> moves.SetHouseRules:
    is_on = {key: value == "on" for key, value in changed.items()}
    return moves.SetHouseRules(
        is_on.get("rollable_first"), is_on.get("approval_first"), is_on.get("real_dice")
    )
