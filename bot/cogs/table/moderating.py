"""What a moderator may know and do of a game that is in another channel."""

from typing import NamedTuple

import discord

from bot.engine.story.passage import time_of
from bot.store.queries.listing import ListingStore
from bot.store.schema import DAY
from bot.ui.incoming.call import Call
from bot.ui.outgoing.access import is_restricted_in_cache, sight_of
from bot.ui.server_rules import guild_of

DEAD_AFTER_DAYS = 14


class Standing(NamedTuple):
    sees: bool = False
    """Whether they may know who plays, and when they last did."""
    moderates: bool = False
    age_restricted: bool | None = None
    """Whether the game's channel is."""


def is_moderator(call: Call) -> bool:
    """Of the channel that they are in, at least."""
    return call.actor.moderator or bool(call.actor.guild_id and call.interaction.permissions.manage_guild)


async def standing_at(call: Call, channel_id: int, *, deleted: bool) -> Standing:
    """Manage Channels in one channel gives nothing in another. Where there is no telling, they have none."""
    guild, member, manages = guild_of(call), call.interaction.user, call.interaction.permissions.manage_guild
    if channel_id == call.actor.channel_id:
        return Standing(True, is_moderator(call), call.actor.age_restricted)
    if not (guild and isinstance(member, discord.Member)):
        return Standing()
    if deleted:
        return Standing(manages or member.guild_permissions.manage_channels, is_moderator(call))
    if not (sight := await sight_of(guild, channel_id, member)):
        return Standing()
    return Standing(True, manages or sight.allowed.manage_channels, is_restricted_in_cache(sight.channel))


async def days_idle(call: Call, guild_id: int) -> dict[int, int]:
    """For each running game: whole days since a move, or since a player posted or used the bot there."""
    await call.stories.gatherer.flush_activity()
    active = await ListingStore(call.engine.database).last_active(guild_id)
    return {
        table_id: max(call.actor.at - max(moved, time_of(moment)), 0) // DAY
        for table_id, (moved, moment) in active.items()
    }
