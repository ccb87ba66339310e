"""Wires the bot together. The only place that lists the games."""

from collections.abc import Sequence

import discord
from discord.ext import commands

from bot.cogs import breaking_the_ice, guide, roll, table, two_dice
from bot.engine.engine import Engine
from bot.settings import Settings
from bot.store.database import Database
from bot.ui.call import Services
from bot.ui.feature import ANY_INSTALL, ANYWHERE, Feature
from bot.ui.publisher import Publisher
from bot.ui.router import Router, Tree

FEATURES = (breaking_the_ice.FEATURE, two_dice.FEATURE, roll.FEATURE, table.FEATURE, guide.FEATURE)


class Tableside(commands.Bot):
    def __init__(self, settings: Settings, features: Sequence[Feature]) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            # `guild_messages` brings no text. It keeps each channel's last message id fresh.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=ANYWHERE,
            allowed_installs=ANY_INSTALL,
        )
        presenters = {f.presenter.rules.key: f.presenter for f in features if f.presenter}
        routes = {verb: route for f in features for r in f.routes for verb, route in r.by_verb.items()}
        engine = Engine(Database(settings.database_url), (p.rules for p in presenters.values()))
        self.services = Services(self, settings, engine, Publisher(engine, presenters), presenters, routes)
        self._features = features
        self._router = Router(self.services)
        assert isinstance(self.tree, Tree)
        self.tree.router = self._router

    async def setup_hook(self) -> None:
        await self.services.engine.database.open()
        for feature in self._features:
            for cog in feature.cogs:
                await self.add_cog(cog(self.services))
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._router.on_interaction(interaction)

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        await super().close()
        await self.services.engine.database.close()


def create_bot(settings: Settings) -> Tableside:
    """A bot that migrates its own database when it logs in."""
    return Tableside(settings, FEATURES)
