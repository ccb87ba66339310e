"""Reads a slash command from one line of text, such as `/act force intent: lift the gate`."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from discord import AppCommandOptionType as Type
from discord.app_commands import Command, Parameter

from bot.language import listed
from bot.practice.guild import Guild, Mistake, Viewer

Upload = tuple[str, bytes]

_OPTION_NAME = re.compile(r"(?<!\S)(\w+):")


@dataclass(frozen=True)
class Line:
    command: Command[Any, ..., Any]
    unnamed: str
    """What stands between the command and the first option that is given by name."""
    named: dict[str, str]

    @property
    def unfilled(self) -> list[Parameter]:
        return [option for option in self.command.parameters if option.display_name not in self.named]


def is_command(text: str) -> bool:
    """A line that starts with `//` is chat, out of character."""
    return text.startswith("/") and not text.startswith("//")


def all_commands(guild: Guild) -> dict[str, Command[Any, ..., Any]]:
    found = {c.qualified_name: c for c in guild.bot.tree.walk_commands() if isinstance(c, Command)}
    return dict(sorted(found.items()))


def split(guild: Guild, text: str) -> Line | None:
    for name, command in all_commands(guild).items():
        if start := re.match(r"/\s*" + name.replace(" ", r"\s+") + r"(?!\S)", text, re.IGNORECASE):
            rest, named = text[start.end() :], {}
            marks = {mark[1].lower(): mark for mark in reversed(list(_OPTION_NAME.finditer(rest)))}
            given = [marks[o.display_name] for o in command.parameters if o.display_name in marks]
            for mark in sorted(given, key=re.Match.start, reverse=True):
                named[mark[1].lower()], rest = rest[mark.end() :].strip(), rest[: mark.start()]
            return Line(command, rest.strip(), dict(reversed(named.items())))
    return None


def choices(guild: Guild, option: Parameter) -> dict[str, Any]:
    """All that an option takes, by the names shown. Empty, if it takes free text or a number."""
    if option.type is Type.user:
        return dict(guild.players)
    if option.type is Type.boolean:
        return {"True": True, "False": False}
    return {choice.name: choice.value for choice in option.choices}


async def offered(viewer: Viewer, line: Line, option: Parameter, typed: str) -> dict[str, Any]:
    """What the bot's own autocomplete suggests, by the names shown."""
    if not option.autocomplete:
        return {}
    name = line.command.qualified_name
    found = await viewer.player.autocomplete(viewer.channel, name, option.display_name, typed)
    return {choice["name"]: choice["value"] for choice in found}


async def read(viewer: Viewer, text: str, upload: Upload | None) -> tuple[str, dict[str, Any]]:
    """The command's name, and its options as simcord takes them."""
    if not (line := split(viewer.guild, text)):
        raise Mistake(_unknown_command(viewer.guild, text))
    name, typed = line.command.qualified_name, _name_the_rest(viewer.guild, line) | line.named
    options = {}
    for option in line.command.parameters:
        key = option.display_name
        if option.type is Type.attachment:
            if upload:
                options[key], upload = upload, None
            elif option.required or key in typed:
                raise Mistake(f"/{name} needs a file. Attach one with the + button.")
        elif words := typed.get(key):
            suggested = await offered(viewer, line, option, words) or await offered(viewer, line, option, "")
            options[key] = suggested[words] if words in suggested else _value(viewer.guild, option, words)
        elif option.required:
            raise Mistake(f"/{name} needs its “{key}” option. {option.description}")
    if upload:
        raise Mistake(f"/{name} takes no file. Remove {upload[0]}, and send it again.")
    return name, options


def _name_the_rest(guild: Guild, line: Line) -> dict[str, str]:
    """Words given without a name fill the options in order. One that takes free text takes all the rest."""
    name, words, typed = line.command.qualified_name, line.unnamed, {}
    unfilled = [option for option in line.unfilled if option.type is not Type.attachment]
    for word in _OPTION_NAME.findall(words):
        if meant := get_close_matches(word.lower(), [option.display_name for option in unfilled], 1, 0.8):
            raise Mistake(f"/{name} has no option “{word}”. Did you mean “{meant[0]}”?")
    for option in unfilled:
        known = sorted(choices(guild, option), key=len, reverse=True)
        free = option.type is Type.string and not known
        pattern = ".+" if free else "|".join([*map(re.escape, known), r"\S+"])
        if taken := re.match(rf"(?:{pattern})(?!\S)", words, re.IGNORECASE | re.DOTALL):
            typed[option.display_name], words = taken[0], words[taken.end() :].strip()
    if words:
        raise Mistake(f"/{name} has no option left for “{words}”.")
    return typed


def _value(guild: Guild, option: Parameter, words: str) -> Any:
    key, low, high = option.display_name, option.min_value, option.max_value
    if known := choices(guild, option):
        for shown, value in known.items():
            if words.removeprefix("@").casefold() in (shown.casefold(), str(value).casefold()):
                return value
        raise Mistake(f"“{key}” takes {listed(known, 'or')}, not “{words}”.")
    if option.type is Type.integer:
        if not re.fullmatch(r"-?\d{1,15}", words):
            raise Mistake(f"“{key}” takes a whole number, not “{words}”.")
        if low is not None and int(words) < low:
            raise Mistake(f"“{key}” must be at least {low:,}.")
        if high is not None and int(words) > high:
            raise Mistake(f"“{key}” must be at most {high:,}.")
        return int(words)
    if len(words) > (most := high or 6000):
        raise Mistake(f"“{key}” takes at most {most:,} characters, and this is {len(words):,}.")
    return words


def _unknown_command(guild: Guild, text: str) -> str:
    names, words = all_commands(guild), text[1:].lower().split()
    typed = " ".join(words[:2])
    close = [name for name in names if typed and name.startswith(typed)]
    close = (
        close or get_close_matches(typed, names, 1, 0.7) or get_close_matches("".join(words[:1]), names, 1)
    )
    if not close:
        return f"There is no command /{typed}. Type / to see them all."
    return f"There is no command /{typed}. Did you mean {listed((f'/{name}' for name in close), 'or')}?"
