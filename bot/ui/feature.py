"""What a folder under `bot/cogs/` hands to the bot."""

from collections.abc import Sequence
from dataclasses import dataclass

from discord import app_commands
from discord.ext import commands

from bot.ui.call import Services
from bot.ui.presenter import Presenter
from bot.ui.routes import Routes

ANYWHERE = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
ANY_INSTALL = app_commands.AppInstallationType(guild=True, user=True)


class Cog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services


@dataclass(frozen=True)
class Feature:
    cogs: Sequence[type[Cog]] = ()
    routes: Sequence[Routes] = ()
    presenter: Presenter | None = None
    """Set if the feature is a game."""
