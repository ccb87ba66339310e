"""How the publisher reaches a table's channel.

The interaction's token comes first: it needs no permission and is outside the global rate limit.
Ordinary sends take over, once, if it fails.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import aiohttp
import discord

from bot.engine.table import Table
from bot.ui.channel import Channel, can_send
from bot.ui.screen import Screen

if TYPE_CHECKING:
    from bot.ui.call import Call

log = logging.getLogger(__name__)

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

NOT_SHOWN = "Your move is saved, but Discord would not show it. `/table show` brings the panel back."


class Outlet:
    def __init__(self, call: "Call", table: Table[Any], *, unnamed: bool = False) -> None:
        interaction = call.interaction
        here = interaction.channel_id == table.channel_id
        self._call = call
        self._may_send = can_send(interaction) or not here
        self._by_token = here and not (unnamed and self._may_send)
        self._cached_channel = interaction.channel if here else None
        self._channel = Channel(
            interaction.client, table.channel_id, pictures=interaction.app_permissions.attach_files
        )

    @property
    def owes_message(self) -> bool:
        """A command has to be answered with a message, and the panel is the best one."""
        return self._by_token and self._call.source_id is None

    def is_last(self, message_id: int | None) -> bool:
        # The cache may not have heard of the newest message yet, hence "at most".
        last_id = getattr(self._cached_channel, "last_message_id", None)
        return bool(message_id and last_id and last_id <= message_id)

    def holds(self, message_id: int) -> bool:
        """Whether the interaction's token can edit this message."""
        return self._by_token and message_id == self._call.source_id and self._call.reply.can_update

    async def acknowledge(self) -> None:
        if self._call.source_id:
            with suppress(*DISCORD_FAILURES):
                await self._call.reply.acknowledge()

    async def send(self, screen: Screen) -> int:
        if self._by_token:
            try:
                return await self._call.reply.public(screen)
            except DISCORD_FAILURES as error:
                if not self._may_send:
                    raise
                log.warning("A reply failed, so an ordinary message follows: %s", error)
                self._by_token = False
        return await self._channel.public(screen)

    async def send_all(self, screens: Sequence[Screen]) -> None:
        for screen in screens:
            await self.send(screen)

    async def edit(self, message_id: int, screen: Screen) -> bool:
        """Best effort: the message may be deleted, or its thread archived."""
        try:
            if self.holds(message_id):
                await self._call.reply.update(screen)
            elif self._may_send:
                await self._channel.edit(message_id, screen)
            else:
                return False
        except DISCORD_FAILURES as error:
            log.info("Could not edit message %d: %s", message_id, error)
            return False
        return True

    async def apologise(self) -> None:
        with suppress(*DISCORD_FAILURES):
            await self._call.reply.private(Screen(NOT_SHOWN))
