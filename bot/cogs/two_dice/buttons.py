"""Buttons and form fields that several screens share."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.cogs.two_dice import telling, words
from bot.cogs.two_dice.choosing import AdventureTable
from bot.games.two_dice import odds
from bot.games.two_dice.character import Character
from bot.games.two_dice.dice import ActionType, Ruling
from bot.games.two_dice.moves import Move
from bot.ui import limits
from bot.ui.address import Address, to, to_move
from bot.ui.forms import Pick
from bot.ui.paging import page_turner
from bot.ui.screen import Button, Option, Row

T = TypeVar("T")


def doing(table: AdventureTable, move: Move) -> Address:
    """Like `to_move`, for a message that is not the panel: the result redraws that message."""
    address = to_move(table, move)
    return to("adventure.do", table, address.args, step=address.step)


def one_page(
    items: Sequence[T], page: int, address: Callable[[int], Address], size: int = limits.OPTIONS
) -> tuple[Sequence[T], list[Row]]:
    """A page of `items`, and a row to turn it if there are more."""
    total = max(1, math.ceil(len(items) / size))
    page = min(max(page, 0), total - 1)
    return items[page * size :][:size], [page_turner(page, total, address)] if total > 1 else []


def narrators_list(table: AdventureTable) -> Button:
    return Button("Narrator's list", to("adventure.list", table), emoji="📋")


def type_label(action_type: ActionType) -> str:
    return f"{action_type.title()} {telling.span(action_type)}"


def chance(character: Character, action_type: ActionType) -> str:
    chances = odds.of_action(character.action_die, character.approach_die, action_type)
    return telling.percent(chances.success_or_better)


def type_field(value: str = "", hint: str = "") -> Pick:
    options = [Option(type_label(each), each, words.MEANING[each].capitalize()) for each in ActionType]
    return Pick("type", "Type", options, value, hint)


def ruling_field(value: str = "") -> Pick:
    options = [Option(words.RULING[each][0], each, words.RULING[each][1]) for each in Ruling]
    return Pick("ruling", "Outcome", options, value)
