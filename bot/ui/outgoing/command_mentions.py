"""Makes the commands that the bot names tappable.

The bot writes a command in backticks, as `/table show`. Users cannot, since their backticks are escaped.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from weakref import WeakKeyDictionary

import discord
from discord.app_commands import AppCommand, AppCommandGroup

# Escapes and other code spans are matched too, so that a search never begins inside one.
_CODE = re.compile(r"\\.|```.*?```|`/([\w -]+)`|`[^`]+`", re.DOTALL)
_KNOWN: WeakKeyDictionary[discord.Client, dict[str, str]] = WeakKeyDictionary()


def learn(client: discord.Client, commands: Iterable[AppCommand]) -> None:
    """A mention needs the id that Discord gave the command."""
    typed = (command for command in commands if command.type is discord.AppCommandType.chat_input)
    _KNOWN[client] = {name: f"</{name}:{c.id}>" for c in typed for name in _full_names(c, c.name)}


def known_to(client: discord.Client) -> Mapping[str, str]:
    """Each command's mention, by its full name."""
    return _KNOWN.get(client, {})


def tappable(markdown: str, mentions: Mapping[str, str]) -> str:
    if "`/" not in markdown:
        return markdown
    return _CODE.sub(lambda found: mentions.get(found[1], found[0]), markdown)


def _full_names(command: AppCommand | AppCommandGroup, name: str) -> Iterator[str]:
    """Only a command that can be run has a mention, and a group cannot."""
    children = [option for option in command.options if isinstance(option, AppCommandGroup)]
    if not children:
        yield name
    for child in children:
        yield from _full_names(child, f"{name} {child.name}")
