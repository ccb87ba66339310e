"""What /help shows. Its lists are read from the commands themselves, so they cannot fall behind."""

from collections.abc import Iterator
from typing import cast

from discord import app_commands

from bot.language import listed
from bot.ui.feature import Cog
from bot.ui.incoming.call import Services
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, SECONDARY, Button, Card, Field, Row, Screen, rows_of

MENTIONED = "Hello! I work through slash commands. Type `/help` to see what we can play."


def _titles(services: Services) -> dict[str, str]:
    games = {presenter.prefix: presenter.rules.name for presenter in services.presenters.values()}
    return games | {"table": "Either game" if len(games) == 2 else "Any game", "anywhere": "Anywhere"}


def overview(services: Services) -> Screen:
    card = Card(
        "Tableside",
        "You tell the story, in ordinary chat. I keep the rules and the dice, on a panel that always shows "
        "whose move it is. If it scrolls away, `/table show` brings it back.",
        [Field(book.title, book.pitch) for book in services.rule_books],
        footer="The buttons list every command.",
    )
    starts = [f"`{presenter.start_command}`" for presenter in services.presenters.values()]
    return Screen(f"Start with {listed([*starts, '`/roll`'], 'or')}.", card, _buttons(services, ""))


def section(services: Services, key: str) -> Screen:
    if not (title := _titles(services).get(key)):
        return overview(services)
    card = Card(title, "\n".join(_lines(services, key)))
    return Screen(f"Commands: **{title}**", card, _buttons(services, key))


def _lines(services: Services, key: str) -> Iterator[str]:
    tree = services.client.tree
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command) and cast(Cog, command.binding).help_section == key:
            yield f"- `/{command.qualified_name}` {command.description}"
    menus = [f"**{menu.name}**" for menu in tree.get_commands() if isinstance(menu, app_commands.ContextMenu)]
    if menus and key == "table":
        yield f"\nHold or right-click a message, and look under Apps, for {', '.join(menus)}."


def _buttons(services: Services, current: str) -> list[Row]:
    buttons = [
        Button(title, to("guide.help", None, key), PRIMARY if key == current else SECONDARY)
        for key, title in _titles(services).items()
    ]
    return rows_of([*buttons, Button("Rules", to("guide.rules"))], 2)
