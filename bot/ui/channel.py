"""Ordinary sends and edits, which name nobody but need the bot to have permissions."""

import discord

from bot.ui.paging import messages
from bot.ui.screen import Screen
from bot.ui.wire import arguments


def can_send(interaction: discord.Interaction, *, embeds: bool = True) -> bool:
    """Whether the bot itself may post where this interaction happened."""
    if interaction.guild is None or interaction.client.get_guild(interaction.guild.id) is None:
        return False
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    may_write = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.view_channel and may_write and (allowed.embed_links or not embeds)


def is_age_restricted(interaction: discord.Interaction) -> bool:
    channel = interaction.channel
    return isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.is_nsfw()


def link(guild_id: int | None, channel_id: int, message_id: int | None = None) -> str:
    return f"https://discord.com/channels/{guild_id or '@me'}/{channel_id}" + (
        f"/{message_id}" if message_id else ""
    )


class Channel:
    def __init__(self, client: discord.Client, channel_id: int, *, pictures: bool = True) -> None:
        # Partial, since an archived thread leaves the cache.
        self._channel = client.get_partial_messageable(channel_id)
        self._pictures = pictures

    async def public(self, screen: Screen) -> int:
        """Gives the id of the message, or of the last if it took several."""
        sent = [
            await self._channel.send(**await arguments(s, pictures=self._pictures)) for s in messages(screen)
        ]
        return int(sent[-1].id)

    async def edit(self, message_id: int, screen: Screen) -> None:
        kwargs = await arguments(screen, pictures=self._pictures, edit=True)
        await self._channel.get_partial_message(message_id).edit(**kwargs)
