"""Wires the bot together. A game joins it by a line in `FEATURES`."""

from collections.abc import Sequence
from typing import Any

import aiohttp
import discord
from discord.ext import commands

from bot.cogs import breaking_the_ice, characters, odds, roll, server, two_dice
from bot.cogs import help as help_
from bot.cogs.story import feature as story
from bot.cogs.story.gathering.history import ChannelHistory
from bot.cogs.table import feature as table
from bot.engine.engine import Engine
from bot.engine.story.service import Stories
from bot.host.command_sync import CommandTranslator, sync_if_changed
from bot.host.monitor import Monitor
from bot.settings import Settings
from bot.store.codec import Codec
from bot.store.database import Database
from bot.ui import discord_internals
from bot.ui.feature import ANY_INSTALL, ANYWHERE, Feature, presenters_of
from bot.ui.incoming.call import Services
from bot.ui.incoming.router import Router, Tree
from bot.ui.outgoing.rate_limits import RateLimits
from bot.ui.outgoing.requests import Requests
from bot.ui.panel.publisher import Publisher

FEATURES = (
    breaking_the_ice.FEATURE,
    two_dice.FEATURE,
    roll.FEATURE,
    table.FEATURE,
    story.FEATURE,
    server.FEATURE,
    characters.FEATURE,
    odds.FEATURE,
    help_.FEATURE,
)


class Tableside(commands.Bot):
    def __init__(self, settings: Settings, features: Sequence[Feature], **sharding: Any) -> None:
        trace = aiohttp.TraceConfig()
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            # `guild_messages` brings no text. It says which messages were posted, edited and deleted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=ANYWHERE,
            allowed_installs=ANY_INSTALL,
            http_trace=trace,
            **sharding,
        )
        requests = Requests(self, trace)
        discord_internals.prepare(self)
        RateLimits.watch(self, trace)
        presenters = presenters_of(features)
        routes = {verb: route for f in features for r in f.routes for verb, route in r.by_verb.items()}
        rule_books = [feature.rule_book for feature in features if feature.rule_book]
        replies = {f.presenter.rules.key: f.replies for f in features if f.presenter}
        database = Database(settings.database_url, Codec(settings.keys))
        engine = Engine(database, (p.rules for p in presenters.values()))
        stories = Stories(engine, {key: p.story for key, p in presenters.items()}, ChannelHistory(self))
        publisher = Publisher(engine, presenters)
        self.services = Services(
            self, settings, engine, stories, publisher, presenters, replies, routes, rule_books
        )
        self._features = features
        self._prepared = False
        self.router = Router(self.services)
        self.monitor = Monitor(self, self.router, requests)
        assert isinstance(self.tree, Tree)
        self.tree.router = self.router

    async def prepare(self) -> None:
        """Everything that can be done without Discord. Logging in does it, if nobody has."""
        if not self._prepared:
            await self.services.engine.database.open()
            await self.add_cogs()
            self._prepared = True

    async def add_cogs(self) -> None:
        await self.tree.set_translator(CommandTranslator())
        for feature in self._features:
            for cog in feature.cogs:
                await self.add_cog(cog(self.services))

    async def login(self, token: str) -> None:
        discord_internals.use_addresses(self.services.settings.api_url, self.services.settings.gateway_url)
        await super().login(token)

    async def setup_hook(self) -> None:
        await self.prepare()
        await sync_if_changed(self.tree, self.services.engine.database)

    async def on_disconnect(self) -> None:
        self.monitor.disconnects.inc()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.router.on_interaction(interaction)

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        await super().close()
        await self.services.engine.database.close()

    async def __aexit__(self, *_: object) -> None:
        # The library's own skips `close` if one has begun, without waiting for our part of it.
        await self.close()


class ShardedTableside(Tableside, commands.AutoShardedBot):
    """Runs several of Discord's shards in one process."""


def create_bot(settings: Settings) -> Tableside:
    """A bot that migrates its own database when it logs in."""
    if settings.shard_count is None:
        return Tableside(settings, FEATURES)
    shard_ids = list(settings.shard_ids) or None
    return ShardedTableside(settings, FEATURES, shard_count=settings.shard_count, shard_ids=shard_ids)
