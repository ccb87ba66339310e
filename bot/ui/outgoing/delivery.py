"""How the publisher reaches a table's channel: by the interaction's token, or by ordinary requests.

A command is answered through its token, and so is an edit of the pressed message. Any other new message is an
ordinary one, because a reply could go out only after the acknowledgement, and would point at a deleted panel.
Each way falls back on the other.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

import discord

from bot.ui.message.screen import Screen
from bot.ui.outgoing import access
from bot.ui.outgoing.channel import Channel
from bot.ui.outgoing.discord_errors import (
    DISCORD_FAILURES,
    THREAD_ARCHIVED,
    UNKNOWN_MESSAGE,
    code_of,
    is_about_content,
)
from bot.ui.outgoing.requests import sheltered
from bot.ui.outgoing.responder import Responder
from bot.ui.outgoing.token import Token

log = logging.getLogger(__name__)

PATIENCE = 15.0
"""Seconds for one request with its retries. The table's other redraws wait behind it."""

Way = Token | Channel


@dataclass
class Posted:
    """One of the bot's messages."""

    id: int
    token: Token | None = None
    """The last token to have written it, kept only where the bot has no other way to reach it."""
    gone: bool = False
    channel_id: int | None = None
    """If it may be elsewhere than the delivery that next changes it."""


class Delivery:
    def __init__(
        self,
        interaction: discord.Interaction,
        reply: Responder,
        channel_id: int,
        *,
        unnamed: bool = False,
        home_id: int | None = None,
    ) -> None:
        """`unnamed` uses ordinary sends, as a reply names who caused it. A side thread has a `home_id`."""
        here, source = interaction.channel_id == channel_id, interaction.message
        self._interaction, self._reply, self._here = interaction, reply, here
        self.channel_id, self.unnamed, place = channel_id, unnamed, interaction.channel
        self.is_private_thread = here and isinstance(place, discord.Thread) and place.is_private()
        self.is_under_home = getattr(place, "parent_id", 0) == home_id
        self.is_open_thread = self.is_under_home and not self.is_private_thread
        """Whether it is a side thread that all who see the game's channel can see."""
        self.source_id = source.id if source else None
        self.from_private = source is not None and source.flags.ephemeral
        self.muted = here and access.is_muted(interaction)
        """Whether a new message would be seen by the caller alone."""
        self._may_send = access.can_send(interaction) or not here
        self._by_token = here and not (unnamed and self._may_send)
        self.is_the_reply = self._by_token and source is None and not reply.answered
        self._channel = Channel(
            interaction.client, channel_id, pictures=access.can_attach(interaction, channel_id)
        )

    @property
    def owes_message(self) -> bool:
        """A command has to be answered with a message, and the panel is the best one."""
        return self.is_the_reply and self._interaction.type is discord.InteractionType.application_command

    @property
    def has_message_to_spare(self) -> bool:
        """Whether one more can be sent with one left for the panel. A user's own install has only a few."""
        return self._may_send or self._reply.follow_ups_left > 1

    def acknowledge_press(self) -> None:
        """Spends the first response in a way that leaves the token able to delete the pressed message."""
        if self.source_id:
            self._reply.acknowledge_soon()

    def is_last(self, message: Posted | None) -> bool:
        # We may not have heard of the newest message yet, hence "at most".
        if self._here:
            last_id = access.last_message_id(self._interaction)
        else:
            last_id = getattr(self._interaction.client.get_channel(self.channel_id), "last_message_id", None)
        return bool(message and last_id and last_id <= message.id)

    def holds(self, message: Posted) -> bool:
        """Whether this interaction's own token can edit the message."""
        return self._by_token and self._reply.reaches(message.id)

    def has_redrawn(self, message: Posted) -> bool:
        """Whether the message was pressed, and its handler has given it a new look."""
        return message.id == self.source_id and self._reply.source_changed

    async def send(self, screen: Screen) -> Posted:
        """Sends what fits one message."""
        self.acknowledge_press()
        if (
            self._by_token
            and self._may_send
            and not self.is_the_reply
            and self._channel.takes_at_once(screen)
        ):
            try:
                return await self._send_ordinarily(screen, patient=False)
            except DISCORD_FAILURES as error:
                if is_about_content(error):
                    raise
                log.info("An ordinary message failed, so a reply follows: %r", error)
                self._may_send = isinstance(error, discord.RateLimited)
        if self._by_token:
            try:
                async with asyncio.timeout(PATIENCE):
                    message_id = await sheltered(self._reply.send_one(screen, private=False))
                return Posted(message_id, None if self._may_send else self._reply)
            except DISCORD_FAILURES as error:
                if not self._may_send or is_about_content(error):
                    raise
                log.warning("A reply failed, so an ordinary message follows: %r", error)
                self._by_token = False
        return await self._send_ordinarily(screen, patient=True)

    async def edit(self, message: Posted, screen: Screen) -> bool:
        """Best effort: the message may be deleted, or its thread archived."""
        ways = self._ways_to(message)
        # By token, a large picture could go out only after the acknowledgement.
        if any(picture.slow for picture in screen.pictures) and self._channel.takes_at_once(screen):
            self.acknowledge_press()
            ways.reverse()
        edited = await self._change(message, ways, lambda way: way.edit(message.id, screen))
        if edited and self._here and self.source_id is None and self.is_last(message):
            self._reply.shown_in_channel = True
        return edited

    async def delete(self, message: Posted) -> None:
        """Best effort: `message.gone` tells whether it worked."""
        if await self._change(message, self._ways_to(message), lambda way: way.delete(message.id)):
            message.gone = True

    async def _send_ordinarily(self, screen: Screen, *, patient: bool) -> Posted:
        async with asyncio.timeout(PATIENCE):
            message = Posted(await self._channel.send_one(screen, patient=patient))
        self._reply.shown_in_channel |= self._here
        return message

    def _token_for(self, message: Posted) -> Token | None:
        return self._reply if self.holds(message) else message.token

    def _ways_to(self, message: Posted) -> list[Way]:
        token = self._token_for(message)
        ways: list[Way] = [token] if token and token.reaches(message.id) else []
        if message.channel_id not in (None, self.channel_id):
            return [*ways, Channel(self._interaction.client, message.channel_id or 0)]
        return [*ways, self._channel] if self._may_send else ways

    async def _change(
        self, message: Posted, ways: list[Way], request: Callable[[Way], Coroutine[Any, Any, None]]
    ) -> bool:
        """Tries each way in turn."""
        token = self._token_for(message)
        for way in ways:
            if message.gone:
                break
            try:
                async with asyncio.timeout(PATIENCE):
                    await sheltered(request(way))
            except DISCORD_FAILURES as error:
                log.info("Could not change message %d: %r", message.id, error)
                message.gone = code_of(error) == UNKNOWN_MESSAGE
                if code_of(error) == THREAD_ARCHIVED:
                    break
            else:
                message.token = None if self._may_send else token
                return True
        return False
