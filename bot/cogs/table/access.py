"""What the caller may read of a game, which they may be asking for from another channel or a DM."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.engine.play.safety import check_still_restricted
from bot.engine.table import Table
from bot.engine.view import View, view_of
from bot.ui.incoming.call import Call
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

CUT_SHORT = "It stops at your last move, since I cannot tell that you may see what came after."
_UNANSWERED = (*DISCORD_FAILURES, discord.ClientException)


async def caller_view(call: Call, table: Table[Any]) -> View:
    sees = await sees_channel(call, table)
    return await view_of(call.engine, table, call.actor.user_id, sees_channel=sees)


async def sees_channel(call: Call, table: Table[Any]) -> bool:
    here = table.channel_id == call.actor.channel_id
    return here or (call.actor.user_id in table.users and await _may_see(call, table))


async def find_channel(guild: discord.Guild, channel_id: int) -> Any:
    """`None` if it has been deleted. An archived thread is not in the cache, so Discord is asked."""
    try:
        return guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except discord.NotFound:
        return None


async def is_deleted(client: discord.Client, guild_id: int | None, channel_id: int) -> bool:
    """False if there is no telling, as in a DM or a server that has not added the bot."""
    guild = client.get_guild(guild_id or 0)
    try:
        return guild is not None and await find_channel(guild, channel_id) is None
    except DISCORD_FAILURES:
        return False


async def _may_see(call: Call, table: Table[Any]) -> bool:
    if table.guild_id is None:
        return True
    guild = call.services.client.get_guild(table.guild_id)
    if guild is None:
        return False
    try:
        member = await guild.fetch_member(call.actor.user_id)
        channel = await find_channel(guild, table.channel_id)
        if channel is None:
            return True
        allowed = channel.permissions_for(member)
        if isinstance(channel, discord.Thread) and channel.is_private() and not allowed.manage_threads:
            await channel.fetch_member(member.id)
    except _UNANSWERED:  # Above all, they have left the server or the thread.
        return False
    return bool(allowed.view_channel)


async def check_readable(call: Call, table: Table[Any]) -> None:
    """Refuses an adult game whose channel has lost its age restriction, wherever the caller is."""
    guild, restricted = call.services.client.get_guild(table.guild_id or 0), True
    if table.channel_id == call.actor.channel_id:
        restricted = call.actor.age_restricted
    elif guild and table.body.rating and table.body.rating.adult:
        with suppress(*_UNANSWERED):
            channel = await find_channel(guild, table.channel_id)
            in_adult_server = guild.nsfw_level is discord.NSFWLevel.age_restricted
            restricted = channel is None or in_adult_server or channel.is_nsfw()
    check_still_restricted(table, replace(call.actor, age_restricted=restricted))
