"""What a folder under `bot/cogs/` hands to the bot."""

from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.ui.incoming.call import MoveReplies, Services
from bot.ui.incoming.routes import Routes
from bot.ui.message.rule_book import RuleBook
from bot.ui.panel.presenter import Presenter

ANYWHERE = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
ANY_INSTALL = app_commands.AppInstallationType(guild=True, user=True)

MessageMenu = Callable[[discord.Interaction, discord.Message], Coroutine[Any, Any, None]]


class Cog(commands.Cog):
    help_section = "anywhere"
    """Where /help lists its commands: "anywhere", "table", or a game's prefix."""

    def __init__(self, services: Services) -> None:
        self.services = services

    async def cog_app_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        await _to_router(interaction, error)

    def add_message_menu(self, name: app_commands.locale_str, callback: MessageMenu) -> None:
        menu = app_commands.ContextMenu(name=name, callback=callback)
        menu.error(_to_router)
        self.services.client.tree.add_command(menu)


async def _to_router(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
    """Raises what the command raised, past the library's error handlers: a Refusal is no error."""
    raise error.original if isinstance(error, app_commands.CommandInvokeError) else error


@dataclass(frozen=True)
class Feature:
    cogs: Sequence[type[Cog]] = ()
    routes: Sequence[Routes] = ()
    presenter: Presenter | None = None
    """Set if the feature is a game."""
    rule_book: RuleBook | None = None
    """Its pages in /rules."""
    replies: MoveReplies = field(default_factory=MoveReplies)


def presenters_of(features: Sequence[Feature]) -> dict[str, Presenter]:
    """Of those that are games, by the game's key."""
    return {feature.presenter.rules.key: feature.presenter for feature in features if feature.presenter}
