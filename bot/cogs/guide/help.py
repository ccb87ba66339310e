"""What /help shows. Its lists are read from the commands themselves, so they cannot fall behind."""

from collections.abc import Iterator
from typing import Any

from discord import app_commands

from bot.cogs.guide.rules import BOOKS
from bot.ui.address import to
from bot.ui.screen import PRIMARY, SECONDARY, Button, Card, Field, Row, Screen, rows_of

MENTIONED = "Hello! I work through slash commands. Type `/help` to see what we can play."

_ANYWHERE = "anywhere"
_TITLES = {"date": "Breaking the Ice", "adventure": "Two Dice", "table": "Either game", _ANYWHERE: "Anywhere"}
_SECTION_OF = {
    **dict.fromkeys(("adventure", "act", "contest", "round", "harm", "heal"), "adventure"),
    **dict.fromkeys(("table", "character"), "table"),
    "date": "date",
}


def overview() -> Screen:
    card = Card(
        "Tableside",
        "You tell the story, in ordinary chat. I keep the rules and the dice, on a panel that always shows "
        "whose move it is. If it scrolls away, `/table show` brings it back.",
        [Field(book.title, book.pitch) for book in BOOKS],
        footer="The buttons list every command.",
    )
    return Screen("Start with `/date start`, `/adventure start` or `/roll`.", card, _buttons(""))


def section(tree: app_commands.CommandTree[Any], key: str) -> Screen:
    if key not in _TITLES:
        return overview()
    card = Card(_TITLES[key], "\n".join(_lines(tree, key)))
    return Screen(f"Commands: **{_TITLES[key]}**", card, _buttons(key))


def _lines(tree: app_commands.CommandTree[Any], key: str) -> Iterator[str]:
    for command in tree.walk_commands():
        home = _SECTION_OF.get(command.qualified_name.split()[0], _ANYWHERE)
        if isinstance(command, app_commands.Command) and home == key:
            yield f"- `/{command.qualified_name}` {command.description}"
    menus = [f"**{menu.name}**" for menu in tree.get_commands() if isinstance(menu, app_commands.ContextMenu)]
    if menus and key == "table":
        yield f"\nHold or right-click a message, and look under Apps, for {', '.join(menus)}."


def _buttons(current: str) -> list[Row]:
    buttons = [
        Button(title, to("guide.help", None, key), PRIMARY if key == current else SECONDARY)
        for key, title in _TITLES.items()
    ]
    return rows_of([*buttons, Button("Rules", to("guide.rules"))], 2)
