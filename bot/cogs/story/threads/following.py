"""Keeps side threads in step with their game: its pauses, its undos, and their own new names."""

from contextlib import suppress
from typing import Any

import discord
from discord.ext import commands

from bot.cogs.story.threads import joining
from bot.engine import events
from bot.engine.change import Change
from bot.engine.play.undo import is_secret
from bot.engine.story.passage import time_of
from bot.engine.story.service.threads import JOINED
from bot.games.protocol import Refusal
from bot.language import speaking
from bot.store.errors import Conflict, StorageError
from bot.store.schema import DAY
from bot.ui.feature import Cog
from bot.ui.incoming.call import Call
from bot.ui.message.screen import Screen
from bot.ui.outgoing.channel import Channel
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES
from bot.ui.panel import table_words

_IN_USE_FOR = 3 * DAY
_MOST_TOLD = 5


class SideThreads(Cog):
    async def cog_load(self) -> None:
        self.services.after_move.extend([joining.after_move, _tell_of_undo])

    @commands.Cog.listener()
    async def on_safety_move(self, change: Change[Any]) -> None:
        """A pause goes to the threads that were last written in. To favour one would say who asked for it."""
        if not any(isinstance(event, events.Paused | events.Resumed) for event in change.events):
            return
        services, table = self.services, change.table
        with speaking(table.body.language):
            notice = Screen(table_words.announcement(services.presenters[table.rules.key], change))
        with suppress(StorageError):
            known = await services.stories.threads.of(table)
            threads = (services.client.get_channel(id_) for id_ in known if known[id_] in (JOINED, "told"))
            by_last_post = sorted(
                (getattr(each, "last_message_id", 0) or 0, each.id) for each in threads if each
            )
            for last_post, thread_id in by_last_post[-_MOST_TOLD:]:
                if change.entry.at - time_of(last_post) < _IN_USE_FOR:
                    with suppress(*DISCORD_FAILURES):
                        await Channel(services.client, thread_id).public(notice)

    @commands.Cog.listener()
    async def on_thread_create(self, thread: discord.Thread) -> None:
        """One that is made again from the same message has the old one's id, and has not joined."""
        with suppress(Refusal, Conflict, StorageError):
            games = await self.services.engine.archive.threads.games_in(thread.id)
            if any(not game.is_at_home for game in games):
                moment = discord.utils.time_snowflake(discord.utils.utcnow())
                await self.services.stories.gatherer.note_channel_deleted(thread.id, moment)

    @commands.Cog.listener("on_thread_update")
    @commands.Cog.listener("on_guild_channel_update")
    async def on_renamed(self, before: Any, after: Any) -> None:
        if before.name == after.name:
            return
        with suppress(Refusal, Conflict, StorageError):
            if table := await self.services.engine.running_at(after.id):
                moment = discord.utils.time_snowflake(discord.utils.utcnow())
                await self.services.stories.threads.rename(table, after.id, after.name, moment)


async def _tell_of_undo(call: Call, change: Change[Any]) -> None:
    """Where the move that went is still to be seen."""
    table = change.table
    for version in () if is_secret(table, change.events) else events.taken_back(change.entry):
        thread_id = next((each.thread for each in await call.engine.log(table, version, version)), None)
        here = call.thread_delivery(table)
        if not thread_id or (here and here.is_under_home and here.channel_id == thread_id):
            return
        if (await call.stories.threads.of(table)).get(thread_id) in (JOINED, "told"):
            with suppress(*DISCORD_FAILURES):
                notice = Screen(table_words.announcement(call.presenter(table), change))
                await Channel(call.services.client, thread_id).public(notice)
