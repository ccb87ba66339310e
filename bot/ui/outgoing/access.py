"""What the bot can see and do in the channel where an interaction happened."""

from contextlib import suppress
from typing import Any, NamedTuple

import discord
from discord.abc import Snowflake

from bot.language import Text
from bot.ui.discord_internals import own_channel
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

ONLY_YOU_SEE = Text(
    "Only you can see my replies here, because this server has not added me and you lack Use External Apps. "
    "An admin can change either."
)
BLOCKED = Text("This server's AutoMod blocked that, so the others cannot see it. Try other words.")
NOT_IN_THREAD = Text("I am not a member of this private thread. Mention me in it once, and Discord adds me.")

LOOKUP_FAILURES = (*DISCORD_FAILURES, discord.ClientException)
_ADULT_SERVERS = (discord.NSFWLevel.explicit, discord.NSFWLevel.age_restricted)


class Sight(NamedTuple):
    channel: Any
    allowed: discord.Permissions


def is_outside_thread(interaction: discord.Interaction) -> bool:
    """A private thread shows its parent's permissions, but only members and moderators can use them."""
    thread, guild = interaction.channel, interaction.client.get_guild(interaction.guild_id or 0)
    if guild is None or not (isinstance(thread, discord.Thread) and thread.is_private()):
        return False
    # Discord tells the bot only of threads that it can reach, and an archived one leaves the cache.
    known = guild.get_thread(thread.id) is not None or thread.owner_id == guild.me.id
    return not (known or interaction.app_permissions.manage_threads)


def can_view(interaction: discord.Interaction) -> bool:
    """Whether the bot itself can reach this channel, and hears of its messages."""
    is_member = interaction.client.get_guild(interaction.guild_id or 0) is not None
    return is_member and interaction.app_permissions.view_channel and not is_outside_thread(interaction)


def can_send(interaction: discord.Interaction, *, embeds: bool = True) -> bool:
    """Whether the bot itself may post here."""
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    may_write = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return may_write and (allowed.embed_links or not embeds) and can_view(interaction)


def can_attach(interaction: discord.Interaction, channel_id: int) -> bool:
    """For another channel that is not in the cache, the answer for this one is the best guess."""
    other: Any = None if channel_id == interaction.channel_id else interaction.client.get_channel(channel_id)
    with suppress(discord.ClientException):
        if other and other.guild:
            return bool(other.permissions_for(other.guild.me).attach_files)
    return interaction.app_permissions.attach_files


def is_users_own(interaction: discord.Interaction) -> bool:
    """Whether the app is there only through the user's own install."""
    return interaction.is_user_integration() and not interaction.is_guild_integration()


def is_muted(interaction: discord.Interaction) -> bool:
    """Whether Discord makes every reply private."""
    return (
        is_users_own(interaction)
        and interaction.guild_id is not None
        and not interaction.permissions.use_external_apps
    )


def last_message_id(interaction: discord.Interaction) -> int | None:
    """The cache is the fresher of the two, where the bot hears of new messages."""
    cached = getattr(interaction.channel, "last_message_id", None) if can_view(interaction) else None
    return cached or int(own_channel(interaction).get("last_message_id") or 0) or None


async def find_channel(guild: discord.Guild, channel_id: int) -> Any:
    """`None` if it has been deleted. An archived thread is not in the cache, so Discord is asked."""
    try:
        return guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except discord.NotFound:
        return None


async def permissions_in(channel: Any, member: discord.Member) -> discord.Permissions:
    """It raises one of `LOOKUP_FAILURES` for a private thread that they are not in."""
    allowed: discord.Permissions = channel.permissions_for(member)
    if isinstance(channel, discord.Thread) and channel.is_private() and not allowed.manage_threads:
        await channel.fetch_member(member.id)
    return allowed


async def sight_of(
    guild: discord.Guild, channel_id: int, user: Snowflake, channel: Any = None
) -> Sight | None:
    """None unless they are known to see the channel. One that has been deleted must be given."""
    with suppress(*LOOKUP_FAILURES):  # Above all, they have left the server or the thread.
        if channel := channel or await find_channel(guild, channel_id):
            member = user if isinstance(user, discord.Member) else await guild.fetch_member(user.id)
            allowed = await permissions_in(channel, member)
            return Sight(channel, allowed) if allowed.view_channel else None
    return None


def is_age_restricted(interaction: discord.Interaction) -> bool | None:
    """The channel, a thread's parent or the whole server may be. It is None if there is no telling."""
    channel, guild, own = interaction.channel, interaction.guild, own_channel(interaction)
    if own.get("nsfw") or (guild and guild.nsfw_level in _ADULT_SERVERS):
        return True
    if isinstance(channel, discord.Thread):  # It has no restriction of its own.
        return is_restricted_in_cache(channel) if interaction.app_permissions.view_channel else None
    return "nsfw" not in own and isinstance(channel, discord.abc.GuildChannel) and channel.is_nsfw()


def is_more_restricted(place: Any, home: Any) -> bool:
    """Whether a side thread's words could reach readers of the game's channel who are too young for them."""
    return bool(place and is_restricted_in_cache(place) and not (home and is_restricted_in_cache(home)))


def is_restricted_in_cache(channel: Any) -> bool | None:
    """The same of any channel of a server. One that is hidden from the bot is blanked there."""
    guild, place = channel.guild, channel.parent if isinstance(channel, discord.Thread) else channel
    if guild.nsfw_level in _ADULT_SERVERS or (place and place.is_nsfw()):
        return True
    return False if place and place.permissions_for(guild.me).view_channel else None
