"""Keeps side threads in step with their game: a pause is heard there, and a new name reaches the book."""

from contextlib import suppress
from typing import Any

import discord
from discord.ext import commands

from bot.cogs.story.threads import joining
from bot.engine import events
from bot.engine.change import Change
from bot.engine.story.passage import time_of
from bot.games.protocol import Refusal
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
        self.services.after_move.extend([joining.after_move, _pass_on_pause])

    @commands.Cog.listener("on_thread_update")
    @commands.Cog.listener("on_guild_channel_update")
    async def on_renamed(self, before: Any, after: Any) -> None:
        if before.name == after.name:
            return
        with suppress(Refusal, Conflict, StorageError):
            if table := await self.services.engine.running_at(after.id):
                moment = discord.utils.time_snowflake(discord.utils.utcnow())
                await self.services.stories.threads.rename(table, after.id, after.name, moment)


async def _pass_on_pause(call: Call, change: Change[Any]) -> None:
    """To the threads that were last written in, wherever it was asked for, which would say who asked."""
    if not any(isinstance(event, events.Paused | events.Resumed) for event in change.events):
        return
    client, table = call.services.client, change.table
    threads = map(client.get_channel, await call.stories.threads.still_there(table))
    by_last_post = sorted((getattr(each, "last_message_id", 0) or 0, each.id) for each in threads if each)
    notice = Screen(table_words.announcement(call.presenter(table), change))
    for last_post, thread_id in by_last_post[-_MOST_TOLD:]:
        if call.actor.at - time_of(last_post) < _IN_USE_FOR:
            with suppress(*DISCORD_FAILURES):
                await Channel(client, thread_id).public(notice)
