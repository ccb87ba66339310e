"""Reading one channel's history over HTTP, a page at a time."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any

import discord

from bot.engine.story.authorship import Post
from bot.engine.story.sifting import Page
from bot.engine.table import Table
from bot.ui.incoming.call import Call
from bot.ui.message.mentions import Names, message_text
from bot.ui.outgoing.access import is_outside_thread
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

_PAGE = 100
_WRITTEN = (discord.MessageType.default, discord.MessageType.reply)
# Tupperbox cannot reply, so it opens with a link to the other message and a quotation of it.
_PROXY_REPLY = re.compile(r"\A> [^\n]*\]\(<?https://(?:\w+\.)?discord\.com/channels/[^\n]*\n(?:> [^\n]*\n)?")


class Obstacle(Enum):
    DM = auto()
    NOT_ADDED = auto()
    PERMISSION = auto()
    OUTSIDE_THREAD = auto()
    CONTENT = auto()
    CHANNEL_GONE = auto()
    FAILURE = auto()


def is_post(message: discord.Message) -> bool:
    """Whether a person wrote it. Replies to commands come through a webhook too, which is their app's."""
    if message.type not in _WRITTEN or message.interaction_metadata:
        return False
    return message.webhook_id != message.application_id if message.webhook_id else not message.author.bot


def post_of(message: discord.Message, names: Names) -> Post:
    text, proxied = message_text(message, names), message.webhook_id is not None
    return Post(
        id=message.id,
        user_id=None if proxied else message.author.id,
        name=message.author.name,
        text=_PROXY_REPLY.sub("", text) if proxied else text,
        attachments=[*(file.filename for file in message.attachments), *(s.name for s in message.stickers)],
        edited=message.edited_at is not None,
    )


def obstacle_in_place(call: Call, table: Table[Any]) -> Obstacle | None:
    """What can be told without asking Discord. A thread has the permissions of its channel."""
    if table.guild_id is None:
        return Obstacle.DM
    if call.services.client.get_guild(table.guild_id) is None:
        return Obstacle.NOT_ADDED
    if table.channel_id != call.actor.channel_id:
        return None
    allowed = call.interaction.app_permissions
    if not (allowed.view_channel and allowed.read_message_history):
        return Obstacle.PERMISSION
    return Obstacle.OUTSIDE_THREAD if is_outside_thread(call.interaction) else None


async def has_message_content(client: discord.Client) -> bool:
    """The host can flip the switch while the bot runs, so this asks, but will not wait long."""
    flags = client.application_flags
    with suppress(*DISCORD_FAILURES):
        async with asyncio.timeout(1):
            flags = (await client.application_info()).flags
    return flags.gateway_message_content or flags.gateway_message_content_limited


class History:
    """Reads from the newest message back, so that a recap can stop as soon as it has enough."""

    def __init__(self, client: discord.Client, table: Table[Any], names: Names) -> None:
        self._client = client
        self._channel = client.get_partial_messageable(table.channel_id, guild_id=table.guild_id)
        self._names = names
        self.messages = 0
        self.saw_words = False
        self.obstacle: Obstacle | None = None
        """Why the pages that were given are not the whole truth, if they are not."""

    async def pages(self, first: int, last: int) -> AsyncIterator[Page]:
        while (messages := await self._ask(_PAGE, discord.Object(last + 1))) is not None:
            # Without the permission, Discord answers as if the whole channel were empty.
            if not messages and not await self._ask(1):
                self.obstacle = self.obstacle or Obstacle.PERMISSION
                return
            reach = max(messages[0].id, first) if len(messages) == _PAGE else first
            yield self._page(reach, last, messages)
            if reach == first:
                return
            last = reach - 1

    async def _ask(self, limit: int, before: discord.Object | None = None) -> list[discord.Message] | None:
        """One request's messages, oldest first, or None if it failed."""
        try:
            messages = [message async for message in self._channel.history(limit=limit, before=before)]
        except discord.Forbidden:
            self.obstacle = Obstacle.PERMISSION
        except discord.NotFound:
            self.obstacle = Obstacle.CHANNEL_GONE
        except DISCORD_FAILURES:
            self.obstacle = Obstacle.FAILURE
        else:
            return sorted(messages, key=lambda message: message.id)
        return None

    def _page(self, first: int, last: int, messages: Sequence[discord.Message]) -> Page:
        within = [message for message in messages if first <= message.id <= last]
        self.messages += len(within)
        written = [message for message in messages if is_post(message)]
        blank = {message.id for message in written if is_blank(message)}
        # Without Message Content, the only words that come are those of messages that mention the bot.
        has_words = any(m.content and self._client.user not in m.mentions for m in written)
        self.saw_words = self.saw_words or has_words
        if blank and not has_words:
            self.obstacle = Obstacle.CONTENT
        withheld = {m.id for m in written if not m.content} if self.obstacle else blank
        posts = [post_of(m, self._names) for m in within if is_post(m) and m.id not in withheld]
        return Page(first, last, posts, {m.id for m in within} - {post.id for post in posts})


def is_blank(message: discord.Message) -> bool:
    shown = message.embeds or message.stickers or message.poll or message.message_snapshots
    return not (message.content or message.attachments or shown)
