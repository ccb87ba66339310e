"""Buttons and form fields that several screens share."""

from bot.cogs.two_dice import markdown, words
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.games.two_dice import moves, odds
from bot.games.two_dice.character import Character
from bot.games.two_dice.dice import ActionType, Ruling
from bot.ui.message.address import to, to_move
from bot.ui.message.forms import Pick
from bot.ui.message.screen import Button, Option
from bot.ui.message.text import clip


def narrators_list(table: AdventureTable) -> Button:
    return Button("Narrator's list", to("adventure.list", table), emoji="📋")


def take_back(table: AdventureTable, character: Character) -> Button:
    return Button(f"Take {clip(character.label, 20)} back", to_move(table, moves.TakeBack(character.id)))


def type_label(action_type: ActionType) -> str:
    return f"{action_type.title()} {markdown.span(action_type)}"


def chance(character: Character, action_type: ActionType) -> str:
    """Of their next roll, with any ruling that the Narrator has made ahead."""
    chances = odds.of_action(character.action_die, character.approach_die, action_type, character.ruling)
    return markdown.percent(chances.success_or_better)


def type_field(value: str = "", hint: str = "") -> Pick:
    options = [Option(type_label(each), each, words.MEANING[each].capitalize()) for each in ActionType]
    return Pick("type", "Type", options, value, hint)


def ruling_field(value: str = "") -> Pick:
    options = [Option(words.RULING[each][0], each, words.RULING[each][1]) for each in Ruling]
    return Pick("ruling", "Outcome", options, value)
