"""Discord's codes for people, roles, channels, emoji, commands and times, as words that ping nobody.

Text is reworded once, as it enters the bot, so no id is stored and every later reader sees a name.
"""

import asyncio
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, TypeVar, cast

import discord

from bot.games.text import DISCORD_CODE
from bot.language import Text, tr
from bot.language.dates import clock_time, long_date

KeyT = TypeVar("KeyT")
Names = Mapping[int, str]
"""The names of accounts, roles and channels, by id."""

AS_TYPED = "as_typed"
"""In a command's `extras`: the options that it rewords for itself."""

_UNKNOWN = {
    "@": Text("someone"),
    "@!": Text("someone"),
    "@&": Text("unknown-role"),
    "#": Text("unknown-channel"),
}
_MOST_LOOKUPS = 5
_LOOKUP_SECONDS = 1


def readable(text: str, names: Names | None = None, escape: Callable[[str], str] = str) -> str:
    """`text` with "@Ada", "#tavern", ":wave:" and so on for its codes. Anyone not named is "@someone".

    Where `text` is Markdown, `escape` keeps a name's own asterisks from becoming markup.
    """
    if "<" not in text:
        return text

    def words(code: re.Match[str]) -> str:
        if code["seconds"]:
            return _time(int(code["seconds"]), code["style"])
        if code["emoji"] or code["command"]:
            return escape(code["emoji"]) if code["emoji"] else code["command"]
        # Bars in a name could pair with the text's own, and so uncover a spoiler.
        name = re.sub(r"\|+", "|", (names or {}).get(int(code["id"]), "")).strip("@| ")
        return code["sign"][0] + escape(name or _UNKNOWN[code["sign"]]())

    return DISCORD_CODE.sub(words, text)


def message_text(message: discord.Message, known: Names | None = None) -> str:
    """What a message says, still as Markdown. History carries no nicknames, so `known` names come first."""
    names = _cached(message.guild, message.content) | {u.id: u.display_name for u in message.mentions}
    return readable(message.content, {**names, **(known or {})}, discord.utils.escape_markdown)


async def named(interaction: discord.Interaction, texts: Mapping[KeyT, str]) -> dict[KeyT, str]:
    """Those of `texts` that hold codes, made readable."""
    coded = {key: text for key, text in texts.items() if DISCORD_CODE.search(text)}
    if not coded:
        return {}
    everything = "\n".join(coded.values())
    names = _cached(interaction.guild, everything) | _resolved(interaction)
    unnamed = [user for user in _ids(everything, "@", "@!") if user not in names]
    names |= await _looked_up(interaction.client, unnamed[:_MOST_LOOKUPS])
    return {key: readable(text, names) for key, text in coded.items()}


async def name_options(interaction: discord.Interaction) -> None:
    """Rewords a command's options in place, before the library reads them."""
    options = {option["name"]: option for option in _text_options(cast(dict[str, Any], interaction.data))}
    texts = {name: option["value"] for name, option in options.items() if "<" in option["value"]}
    if texts and interaction.command:
        for name in interaction.command.extras.get(AS_TYPED, ()):
            texts.pop(name, None)
        for name, text in (await named(interaction, texts)).items():
            options[name]["value"] = text


def _text_options(parent: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    for option in parent.get("options", ()):
        if option["type"] == discord.AppCommandOptionType.string.value:
            yield option
        yield from _text_options(option)


def _ids(text: str, *signs: str) -> list[int]:
    return list(dict.fromkeys(int(c["id"]) for c in DISCORD_CODE.finditer(text) if c["sign"] in signs))


def _cached(guild: discord.Guild | None, text: str) -> dict[int, str]:
    if guild is None or "<" not in text:
        return {}
    members = (guild.get_member(number) for number in _ids(text, "@", "@!"))
    roles = (guild.get_role(number) for number in _ids(text, "@&"))
    channels = (guild.get_channel_or_thread(number) for number in _ids(text, "#"))
    names = {member.id: member.display_name for member in members if member}
    return names | {thing.id: thing.name for thing in (*roles, *channels) if thing}


def _resolved(interaction: discord.Interaction) -> dict[int, str]:
    """Discord sends along whatever was picked from its list while an option was typed."""
    resolved = cast(dict[str, Any], interaction.data).get("resolved", {})
    names = {interaction.user.id: interaction.user.display_name}
    for kind in ("roles", "channels", "users", "members"):
        for number, thing in resolved.get(kind, {}).items():
            if name := next(filter(None, map(thing.get, ("nick", "global_name", "username", "name"))), None):
                names[int(number)] = name
    return names


async def _looked_up(client: discord.Client, users: list[int]) -> dict[int, str]:
    """A code that was pasted, as into a form, comes with no name. A move will not wait long for one."""
    found: list[discord.User | BaseException] = []
    with suppress(TimeoutError):
        async with asyncio.timeout(_LOOKUP_SECONDS):
            found = await asyncio.gather(*map(client.fetch_user, users), return_exceptions=True)
    return {user.id: user.display_name for user in found if isinstance(user, discord.User)}


def _time(seconds: int, style: str | None) -> str:
    """In UTC, as no reader's zone is known. "In two hours" would not stay true, so it gets its date."""
    try:
        moment = datetime.fromtimestamp(seconds, UTC)
    except (OverflowError, OSError, ValueError):
        return tr("an unknown time")
    if style in ("d", "D"):
        return long_date(moment)
    if style in ("t", "T"):
        return tr("{time} UTC", time=clock_time(moment))
    return tr("{date}, {time} UTC", date=long_date(moment), time=clock_time(moment))
