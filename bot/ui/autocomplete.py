"""Autocomplete for characters' names, which the channel's game supplies."""

from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord.app_commands import Choice, Range

from bot.engine.play.safety import check_still_restricted
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.language import speak
from bot.store.errors import StorageError
from bot.ui.feature import Cog
from bot.ui.incoming.call import actor_of
from bot.ui.incoming.locating import located
from bot.ui.message import limits

Typed = Range[str, 1, 100]
"""An option that is autocompleted. Any text can still arrive in it."""

Autocomplete = Callable[[Cog, discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


async def table_here(cog: Cog, interaction: discord.Interaction) -> Table[Any] | None:
    """The channel's game, if it can be read. Autocomplete has no way to show an error."""
    try:
        actor = await located(cog.services.engine, interaction, actor_of(interaction))
        if table := await cog.services.engine.at(actor.channel_id):
            check_still_restricted(table, actor)
    except (StorageError, Refusal):
        return None
    if table:
        speak(table.body.language)
    return table


def character_names(*, anyones: bool = False, groups: bool = False, unseen: bool = False) -> Autocomplete:
    """Offers those whom the user may play, or with `anyones` the whole cast.

    `unseen` adds those that only the user knows of.
    """

    class Method:  # The library hands the cog only to a function that was defined in a class.
        async def suggest(self: Any, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
            table = await table_here(self, interaction)
            if table is None:
                return []
            presenter = self.services.presenters[table.rules.key]
            found = presenter.character_names(
                table, interaction.user.id, typed, anyones=anyones, groups=groups
            )
            if unseen:
                found += presenter.unseen_names(table, interaction.user.id, typed, groups=groups)
            return [Choice(name=name, value=value) for name, value in found[: limits.OPTIONS]]

    return Method.suggest
