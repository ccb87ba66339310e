"""Who is asking, and at which game's table."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.engine.engine import Engine
from bot.engine.table import Actor
from bot.store.errors import StorageError
from bot.ui.outgoing.access import (
    LOOKUP_FAILURES,
    find_channel,
    is_more_restricted,
    is_restricted_in_cache,
    permissions_in,
)


async def located(engine: Engine, interaction: discord.Interaction, actor: Actor) -> Actor:
    """In a side thread, it gives the actor as if in the game's channel."""
    here = interaction.channel
    parent_id = here.parent_id if isinstance(here, discord.Thread) else None
    with suppress(StorageError, *LOOKUP_FAILURES):  # Some commands need neither storage nor a game.
        home_id = await engine.places.home_of(actor.channel_id, parent_id) if actor.guild_id else None
        if home_id and home_id != actor.channel_id:
            aside = replace(actor, channel_id=home_id, thread_id=actor.channel_id)
            if isinstance(here, discord.Thread) and here.is_private():
                aside = replace(aside, in_private=not await engine.places.has_joined(here.id, home_id))
            return aside if home_id == parent_id else await _from_afar(interaction, aside) or actor
    return actor


async def _from_afar(interaction: discord.Interaction, actor: Actor) -> Actor | None:
    """To see a thread is to see its parent. Anywhere else says nothing of who may see the game's channel."""
    guild, member = interaction.client.get_guild(actor.guild_id or 0), interaction.user
    home = guild and await find_channel(guild, actor.channel_id)
    allowed = await permissions_in(home, member) if home and isinstance(member, discord.Member) else None
    if not (allowed and allowed.view_channel) or is_more_restricted(interaction.channel, home):
        return None
    return replace(
        actor,
        moderator=allowed.manage_channels,
        age_restricted=actor.age_restricted and is_restricted_in_cache(home),
    )
