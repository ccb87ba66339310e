"""How the publisher reaches a table's channel.

The interaction's token comes first: it needs no permission and is outside the global rate limit.
Ordinary sends take over, once, if it fails.
"""

import asyncio
import logging
from typing import TYPE_CHECKING, Any

from bot.engine.table import Table
from bot.ui.channel import Channel, can_send
from bot.ui.failures import DISCORD_FAILURES, THREAD_ARCHIVED, UNKNOWN_MESSAGE, code_of, is_about_content
from bot.ui.screen import Screen

if TYPE_CHECKING:
    from bot.ui.call import Call


log = logging.getLogger(__name__)

PATIENCE = 15.0
"""Seconds for one request with its retries. The table's other redraws wait behind it."""


class Outlet:
    def __init__(self, call: "Call", table: Table[Any], *, unnamed: bool = False) -> None:
        interaction = call.interaction
        here = interaction.channel_id == table.channel_id
        self._reply = call.reply
        self.source_id = call.source_id
        self._may_send = can_send(interaction) or not here
        self._by_token = here and not (unnamed and self._may_send)
        self._cached_channel = interaction.channel if here else None
        self._channel = Channel(
            interaction.client, table.channel_id, pictures=interaction.app_permissions.attach_files
        )

    @property
    def owes_message(self) -> bool:
        """A command has to be answered with a message, and the panel is the best one."""
        return self._by_token and self.source_id is None

    def is_last(self, message_id: int | None) -> bool:
        # The cache may not have heard of the newest message yet, hence "at most".
        last_id = getattr(self._cached_channel, "last_message_id", None)
        return bool(message_id and last_id and last_id <= message_id)

    def holds(self, message_id: int | None) -> bool:
        """Whether the interaction's token can edit this message."""
        return self._by_token and message_id == self.source_id and self._reply.can_update

    async def send(self, screen: Screen) -> int:
        """Sends what fits one message, and gives its id."""
        if self._by_token:
            try:
                async with asyncio.timeout(PATIENCE):
                    return await self._reply.send_one(screen, private=False)
            except DISCORD_FAILURES as error:
                if not self._may_send or is_about_content(error):
                    raise
                log.warning("A reply failed, so an ordinary message follows: %r", error)
                self._by_token = False
        async with asyncio.timeout(PATIENCE):
            return await self._channel.public(screen)

    async def edit(self, message_id: int, screen: Screen) -> bool:
        """Best effort: the message may be deleted, or its thread archived."""
        if self.holds(message_id):
            try:
                async with asyncio.timeout(PATIENCE):
                    await self._reply.edit_source(screen)
                return True
            except DISCORD_FAILURES as error:
                log.info("Could not edit message %d by replying: %r", message_id, error)
                if code_of(error) in (UNKNOWN_MESSAGE, THREAD_ARCHIVED):
                    return False
        return self._may_send and await self._edit_ordinarily(message_id, screen)

    async def _edit_ordinarily(self, message_id: int, screen: Screen) -> bool:
        try:
            async with asyncio.timeout(PATIENCE):
                await self._channel.edit(message_id, screen)
        except DISCORD_FAILURES as error:
            log.info("Could not edit message %d: %r", message_id, error)
            return False
        return True
