"""Reading a channel's history over HTTP, a page at a time."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import discord

from bot.engine.story.authorship import Post
from bot.engine.story.gathering.pages import PAGE_SIZE, Message, Obstacle, Unreadable
from bot.engine.story.out_of_character import without_proxy_reply
from bot.engine.table import Table
from bot.ui.message.mentions import Names, message_text
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES, UNKNOWN_CHANNEL, code_of

_WRITTEN = (discord.MessageType.default, discord.MessageType.reply)


def is_post(message: discord.Message) -> bool:
    """Whether a person wrote it. Replies to commands come through a webhook too, which is their app's."""
    if message.type not in _WRITTEN or message.interaction_metadata:
        return False
    return message.webhook_id != message.application_id if message.webhook_id else not message.author.bot


def is_blank(message: discord.Message) -> bool:
    shown = message.embeds or message.stickers or message.poll or message.message_snapshots
    return not (message.content or message.attachments or shown)


def edited_at(message: discord.Message) -> int:
    """As a moment, or 0."""
    return discord.utils.time_snowflake(message.edited_at, high=True) if message.edited_at else 0


def post_of(message: discord.Message, names: Names) -> Post:
    text, proxied = message_text(message, names), message.webhook_id is not None
    return Post(
        id=message.id,
        user_id=None if proxied else message.author.id,
        name=message.author.name,
        text=without_proxy_reply(text) if proxied else text,
        attachments=[*(file.filename for file in message.attachments), *(s.name for s in message.stickers)],
        edited=edited_at(message),
    )


async def has_message_content(client: discord.Client) -> bool:
    """The host can flip the switch while the bot runs, so this asks, but will not wait long."""
    flags = client.application_flags
    with suppress(*DISCORD_FAILURES):
        async with asyncio.timeout(1):
            flags = (await client.application_info()).flags
    return flags.gateway_message_content or flags.gateway_message_content_limited


class ChannelHistory:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def page(self, table: Table[Any], last: int, names: Names) -> Sequence[Message]:
        channel = self._client.get_partial_messageable(table.channel_id, guild_id=table.guild_id)
        try:
            messages = [
                each async for each in channel.history(limit=PAGE_SIZE, before=discord.Object(last + 1))
            ]
        except discord.Forbidden:
            raise Unreadable(Obstacle.PERMISSION) from None
        except DISCORD_FAILURES as error:
            raise Unreadable(
                Obstacle.CHANNEL_GONE if code_of(error) == UNKNOWN_CHANNEL else Obstacle.FAILURE
            ) from None
        posts = {each.id: each for each in messages if is_post(each)}
        # Without Message Content, the only words that come are those of messages that mention the bot.
        has_words = any(each.content and self._client.user not in each.mentions for each in posts.values())
        if (
            not has_words
            and any(map(is_blank, posts.values()))
            and not await has_message_content(self._client)
        ):
            raise Unreadable(Obstacle.CONTENT)
        return [
            Message(
                m.id,
                m.id in posts,
                m.pinned,
                post_of(m, names) if m.id in posts and not is_blank(m) else None,
            )
            for m in sorted(messages, key=lambda each: each.id, reverse=True)
        ]
