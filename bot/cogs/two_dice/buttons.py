"""Buttons and form fields that several screens share."""

from bot.cogs.two_dice import markdown
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.games.two_dice import moves, odds
from bot.games.two_dice.character import Character
from bot.games.two_dice.dice import TYPE_NAMES, ActionType, Ruling
from bot.language import Text, tr
from bot.ui.message.address import to, to_move
from bot.ui.message.forms import Pick
from bot.ui.message.screen import Button, Option
from bot.ui.message.text import clip

_MEANING = {
    ActionType.FORCE: Text("Raw strength"),
    ActionType.CONSORT: Text("Talk, charm and lies"),
    ActionType.FINESSE: Text("Speed and precision"),
    ActionType.ENGAGE: Text("Careful work with a thing"),
}
_RULINGS = {
    Ruling.AS_ROLLED: (Text("As rolled"), Text("The dice decide")),
    Ruling.EASY: (Text("Easy"), Text("One degree better than the dice")),
    Ruling.HARD: (Text("Hard"), Text("One degree worse than the dice")),
    Ruling.AUTOMATIC: (
        Text("Automatic"),
        Text("It succeeds; the dice give only initiative and complications"),
    ),
    Ruling.FAILURE: (Text("A failure"), Text("Whatever the dice show")),
    Ruling.SUCCESS: (Text("A success"), Text("Whatever the dice show")),
    Ruling.OVERWHELMING: (Text("An overwhelming success"), Text("Whatever the dice show")),
}


def narrators_list(table: AdventureTable) -> Button:
    return Button(tr("Narrator's list"), to("adventure.list", table), emoji="📋")


def rule_on_a_roll(table: AdventureTable) -> Button:
    return Button(tr("Narrator: rule on a roll"), to("adventure.rolls", table))


def take_back(table: AdventureTable, character: Character) -> Button:
    return Button(
        tr("Take {name} back", name=clip(character.label, 20)), to_move(table, moves.TakeBack(character.id))
    )


def type_label(action_type: ActionType) -> str:
    return f"{TYPE_NAMES[action_type]} {markdown.success_range(action_type)}"


def chance(character: Character, action_type: ActionType) -> str:
    """Of their next roll, with any ruling that the Narrator has made ahead."""
    chances = odds.of_action(character.action_die, character.approach_die, action_type, character.ruling)
    return markdown.percent(chances.success_or_better)


def type_field(value: str = "", hint: str = "") -> Pick:
    options = [Option(type_label(each), each, _MEANING[each]()) for each in ActionType]
    return Pick("type", tr("Type"), options, value, hint)


def ruling_field(value: str = "") -> Pick:
    options = [Option(name(), ruling, meaning()) for ruling, (name, meaning) in _RULINGS.items()]
    return Pick("ruling", tr("Outcome"), options, value)
