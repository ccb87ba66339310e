"""Announcing a pause, a Line or a Veil with no name, and again later if the channel does not take it."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import discord
from discord.ext import commands

from bot.cogs.table.access import is_in_server
from bot.engine import events
from bot.engine.change import Change
from bot.engine.table import Table
from bot.games.protocol import Refusal, Tagged
from bot.language import speaking
from bot.store.errors import StorageError
from bot.store.queries.announcements import AnnouncementStore
from bot.store.schema import DAY
from bot.ui.feature import Cog
from bot.ui.incoming.call import Call, now
from bot.ui.message.screen import Screen
from bot.ui.outgoing.access import can_send
from bot.ui.outgoing.channel import Channel
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES
from bot.ui.panel import table_words

log = logging.getLogger(__name__)

FIRST_WAIT, _LONGEST_WAIT = 5.0, 3600.0
"""Seconds between tries, which double. Too many refused requests get the bot's address blocked."""
_OWED_FOR = 7 * DAY


async def announce(call: Call, change: Change[Any], *, at_once: bool) -> bool:
    """Says whether it went out. It is noted as owed first, so that even a kill does not lose it."""
    store, table = AnnouncementStore(call.engine.database), change.table
    if is_in_server(call.services.client, table.guild_id):
        call.services.client.dispatch("safety_move", change)
        with suppress(StorageError):
            await store.owe(table.id, table.version)
    if not (at_once and await _published(call, change)):
        call.services.client.dispatch("announcement_owed", table, table.version)
        return False
    with suppress(StorageError):
        await store.settle(table.id, table.version)
    return True


async def _published(call: Call, change: Change[Any]) -> bool:
    try:
        await call.publish(change, unnamed=True)
    except DISCORD_FAILURES as error:
        log.warning("Table %d: could not make an announcement: %r", change.table.id, error)
        return False
    return True


@dataclass
class _Owed:
    """The announcements that one channel has yet to take, each as a table's id and a move's version."""

    moves: set[tuple[int, int]] = field(default_factory=set)
    retry_now: asyncio.Event = field(default_factory=asyncio.Event)
    task: asyncio.Task[None] | None = None


class Announcements(Cog):
    async def cog_load(self) -> None:
        self._store = AnnouncementStore(self.services.engine.database)
        self._owed: defaultdict[int, _Owed] = defaultdict(_Owed)

    async def cog_unload(self) -> None:
        for owed in self._owed.values():
            if owed.task:
                owed.task.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for table_id, version in await self._store.owed():
            with suppress(Refusal, StorageError):
                if table := await self.services.engine.load(table_id):
                    await self.on_announcement_owed(table, version)
                else:
                    await self._store.settle(table_id, version)

    @commands.Cog.listener()
    async def on_announcement_owed(self, table: Table[Any], version: int) -> None:
        """A server that this process does not know may be another shard's."""
        if is_in_server(self.services.client, table.guild_id):
            owed = self._owed[table.channel_id]
            owed.moves.add((table.id, version))
            owed.task = owed.task or asyncio.create_task(self._keep_trying(table.channel_id, owed))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if (owed := self._owed.get(interaction.channel_id or 0)) and can_send(interaction, embeds=False):
            owed.retry_now.set()

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_thread_update")
    async def on_channel_changed(self, _before: object, after: discord.abc.Snowflake) -> None:
        if owed := self._owed.get(after.id):
            owed.retry_now.set()

    async def _keep_trying(self, channel_id: int, owed: _Owed) -> None:
        wait = FIRST_WAIT
        while owed.moves:
            with suppress(TimeoutError):
                await asyncio.wait_for(owed.retry_now.wait(), wait)
            owed.retry_now.clear()
            wait = min(2 * wait, _LONGEST_WAIT)
            with suppress(*DISCORD_FAILURES, StorageError):
                for move in sorted(owed.moves):
                    with suppress(Refusal, discord.NotFound):  # The game is damaged, or its channel has gone.
                        await self._send(*move)
                    owed.moves.remove(move)
                    await self._store.settle(*move)
        del self._owed[channel_id]

    async def _send(self, table_id: int, version: int) -> None:
        """Only what still holds is told."""
        services, table = self.services, await self.services.engine.load(table_id)
        if table is None or table.ended:
            return
        presenter = services.presenters[table.rules.key]
        with speaking(table.body.language):
            lines = [
                table_words.tell(presenter, table, entry, event)
                for entry in await services.engine.log(table, version, version)
                for event in entry.events
                if _still_holds(event, table) and now() - entry.at < _OWED_FOR
            ]
        if lines:
            await Channel(services.client, table.channel_id).public(Screen("\n".join(lines)))
            with suppress(*DISCORD_FAILURES):
                await services.publisher.refresh(services.client, table)


def _still_holds(event: Tagged, table: Table[Any]) -> bool:
    match event:
        case events.Paused():
            return table.paused
        case events.Resumed():
            return not table.paused
        case events.LimitAdded(item):
            return item in table.body.limits
    return False
