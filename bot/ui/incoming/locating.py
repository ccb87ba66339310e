"""Who is asking, and at which game's table."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.engine.engine import Engine
from bot.engine.table import Actor
from bot.store.errors import StorageError
from bot.ui.outgoing.access import LOOKUP_FAILURES, is_more_restricted, is_restricted_in_cache, sight_of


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
    guild = interaction.client.get_guild(actor.guild_id or 0)
    home = await sight_of(guild, actor.channel_id, interaction.user) if guild else None
    if home is None or is_more_restricted(interaction.channel, home.channel):
        return None
    return replace(
        actor,
        moderator=home.allowed.manage_channels,
        age_restricted=actor.age_restricted and is_restricted_in_cache(home.channel),
    )
