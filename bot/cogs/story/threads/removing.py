"""Taking a place out of a game, and saying so there."""

import logging
from contextlib import suppress
from typing import Any

import discord

from bot.cogs.story.gathering.on_demand import gather
from bot.engine.story.service.threads import JOINED
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.message.screen import Screen
from bot.ui.message.text import bold
from bot.ui.outgoing.access import LOOKUP_FAILURES, find_channel
from bot.ui.outgoing.channel import Channel
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

log = logging.getLogger(__name__)


async def check_removable(call: Call, table: Table[Any], place_id: int) -> None:
    status = (await call.stories.threads.of(table)).get(place_id)
    if status == "deleted":
        raise Refusal("That thread has been deleted, so I could never add it again. Proofread can trim it.")
    if status != JOINED:
        raise Refusal("That is not part of the game.")


async def remove(call: Call, table: Table[Any], place_id: int) -> None:
    """It is read first, since only what Discord still has may be deleted from storage."""
    going = [place_id, *await _under(call, table, place_id)]
    for id_ in going:
        call.stories.gatherer.read_thread(table.id, id_)
    gathered = await gather(call, table, "sure")
    await check_removable(call, table, place_id)
    for id_ in set(going).intersection(await call.stories.threads.joined(table)):
        await call.stories.threads.remove(table, id_, is_just_read=gathered.has_read)
    call.reply.saved = True
    await _tell(
        call,
        place_id,
        tr(
            "{name} has taken this place out of the game, so its posts are **not** being kept for the book.",
            name=bold(call.actor.name),
        ),
    )


async def free(call: Call, table: Table[Any], place_id: int) -> None:
    """It deletes nothing, since it is not the players' doing."""
    for id_ in (place_id, *await _under(call, table, place_id)):
        await call.stories.threads.remove(table, id_)
    call.reply.saved = True
    news = tr(
        "A moderator has taken {place} out of the game, so its posts are **not** being kept for the book.",
        place=f"<#{place_id}>",
    )
    for channel_id in (place_id, table.channel_id):
        await _tell(call, channel_id, news)


async def _under(call: Call, table: Table[Any], place_id: int) -> list[int]:
    """The game's side threads that are under an added channel."""
    guild, found = call.services.client.get_guild(table.guild_id or 0), []
    if guild and isinstance(guild.get_channel(place_id), discord.TextChannel):
        await call.reply.acknowledge()
        for id_ in await call.stories.threads.joined(table):
            with suppress(*LOOKUP_FAILURES):
                if getattr(await find_channel(guild, id_), "parent_id", None) == place_id:
                    found.append(id_)
    return found


async def _tell(call: Call, channel_id: int, text: str) -> None:
    try:
        await Channel(call.services.client, channel_id).public(Screen(f"-# 📖 {text}"))
    except DISCORD_FAILURES as error:
        log.info("Channel %d could not be told that a place has left its game: %r", channel_id, error)
