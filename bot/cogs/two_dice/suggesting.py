"""Autocomplete for characters' names."""

from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord.app_commands import Choice

from bot.cogs.two_dice.choosing import AdventureTable
from bot.games.two_dice import names
from bot.games.two_dice.rules import RULES
from bot.store.errors import StorageError
from bot.ui import limits
from bot.ui.feature import Cog

Suggester = Callable[[Cog, discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def suggesting(*, anyones: bool = False, groups: bool = False) -> Suggester:
    """Offers those whom the user may play, or with `anyones` the whole cast; their own come first."""

    class Method:  # The library hands the cog only to a function that was defined in a class.
        async def suggest(self: Any, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
            try:
                table = await self.services.engine.at(interaction.channel_id or 0)
            except StorageError:
                return []
            if table is None or table.rules is not RULES:
                return []
            found = _suggestions(table, interaction.user.id, typed, anyones=anyones, groups=groups)
            return [Choice(name=name, value=value) for name, value in found[: limits.OPTIONS]]

    return Method.suggest


def _suggestions(
    table: AdventureTable, user_id: int, typed: str, *, anyones: bool, groups: bool
) -> list[tuple[str, str]]:
    seats, wanted, everyone = table.seats_of(user_id), names.folded(typed), table.state.characters
    offered = [c for c in everyone if anyones or table.is_host(user_id) or c.who.seat in seats]
    offered = [character for character in offered if wanted in names.folded(character.label)]
    offered.sort(key=lambda character: character.who.seat not in seats)
    crowds = dict.fromkeys(c.who.name for c in offered if groups and c.who.ordinal)
    return [
        *((f"{name} (all)", name) for name in crowds if len(names.matching(everyone, name)) > 1),
        *((character.label, names.handle(character)) for character in offered),
    ]
