"""What /help shows. Its lists are read from the commands themselves, so they cannot fall behind."""

from collections.abc import Iterator
from typing import cast

from discord import app_commands

from bot.language import Either, current, tr
from bot.ui.feature import Cog
from bot.ui.incoming.call import Services
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, SECONDARY, Button, Card, Field, Row, Screen, rows_of


def _titles(services: Services) -> dict[str, str]:
    games = {presenter.prefix: presenter.rules.name for presenter in services.presenters.values()}
    shared = tr("Either game") if len(games) == 2 else tr("Any game")
    return games | {"table": shared, "anywhere": tr("Anywhere")}


def overview(services: Services) -> Screen:
    card = Card(
        tr("Tableside"),
        tr(
            "You tell the story, in ordinary chat. I keep the rules and the dice, on a panel that always "
            "shows whose move it is. If it scrolls away, `/table show` brings it back."
        ),
        [Field(str(book.title), book.pitch()) for book in services.rule_books],
        footer=tr("The buttons list every command."),
    )
    starts = Either(f"`{command}`" for command in (*services.start_commands, "/roll"))
    return Screen(tr("Start with {commands}.", commands=starts), card, _buttons(services, ""))


def section(services: Services, key: str) -> Screen:
    if not (title := _titles(services).get(key)):
        return overview(services)
    card = Card(title, "\n".join(_lines(services, key)))
    return Screen(tr("Commands: **{section}**", section=title), card, _buttons(services, key))


def _lines(services: Services, key: str) -> Iterator[str]:
    tree, translated = services.client.tree, current().catalog.gettext
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command) and cast(Cog, command.binding).help_section == key:
            yield f"- `/{command.qualified_name}` {translated(command.description)}"
    menus = [
        f"**{translated(menu.name)}**"
        for menu in tree.get_commands()
        if isinstance(menu, app_commands.ContextMenu)
    ]
    if menus and key == "table":
        yield "\n" + tr("Hold or right-click a message, and look under Apps, for {menus}.", menus=menus)


def _buttons(services: Services, shown: str) -> list[Row]:
    buttons = [
        Button(title, to("guide.help", None, key), PRIMARY if key == shown else SECONDARY)
        for key, title in _titles(services).items()
    ]
    return rows_of([*buttons, Button(tr("Rules"), to("guide.rules"))], 2)
