"""What the caller may read of a game, which they may be asking for from another channel or a DM."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.engine.play.effect import NoSuchTable
from bot.engine.play.safety import check_still_restricted
from bot.engine.table import Table
from bot.engine.view import View, view_of
from bot.language import Text, speak
from bot.ui.incoming.call import Call, Services
from bot.ui.outgoing.access import LOOKUP_FAILURES, find_channel, is_restricted_in_cache, sight_of
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

CUT_SHORT = Text("It stops where I last knew that you could see the game's channel.")
_MOST_CONFIRMED = 20


async def own_table(call: Call) -> Table[Any]:
    """For one's own words and answer, which can be reached from anywhere and under any Rating."""
    table_id = call.address.table_id
    table = await (call.engine.load(table_id) if table_id else call.engine.at(call.actor.channel_id))
    if table is None and table_id:
        raise NoSuchTable
    if table:
        speak_if_here(call, table)
    return table or await call.table(ended=True)


def speak_if_here(call: Call, table: Table[Any]) -> None:
    """Answers in the table's language if the caller is in its channel, as `Call.table` does."""
    if table.channel_id == call.actor.channel_id:
        speak(table.body.language)


def is_in_server(client: discord.Client, guild_id: int | None) -> bool:
    """False in a DM, or a server that has not added the bot. There it can post only by replying."""
    return client.get_guild(guild_id or 0) is not None


async def caller_view(call: Call, table: Table[Any]) -> View:
    return await view_of(call.engine, table, call.actor.user_id, sees_channel=await sees_channel(call, table))


async def view_after_waiting(call: Call, table: Table[Any]) -> View:
    """For the end of a long wait, in which the caller may have been shut out."""
    view = await caller_view(call, table)
    if table.channel_id != call.actor.channel_id or not view.has_held_seat:
        return view
    is_stale = await call.stories.presence.last_written(table) > call.interaction.id
    if is_stale and not await _may_see(call.services.client, table, call.actor.user_id):
        return replace(view, until=call.interaction.id, is_cut_short=True)
    return view


async def sees_channel(call: Call, table: Table[Any]) -> bool:
    return table.channel_id == call.actor.channel_id or await sees_from_elsewhere(
        call.services, table, call.actor.user_id
    )


async def sees_from_elsewhere(services: Services, table: Table[Any], user_id: int) -> bool:
    """Whether Discord says that a sitter can see the channel now. If so, that is noted."""
    presence = services.stories.presence
    seen_to, newest = await presence.seen_to(table), await presence.newest(table)
    if user_id not in seen_to or not await _may_see(services.client, table, user_id):
        return False
    if seen_to[user_id] < newest:
        await presence.note_seen(table, [user_id], newest)
    return True


async def confirm_readers(services: Services, table: Table[Any], deleted_channel: Any = None) -> None:
    """Notes which sitters can see all that there is so far, since a channel that has gone cannot be asked."""
    presence = services.stories.presence
    seen_to, newest = await presence.seen_to(table), await presence.newest(table)
    behind = sorted((user for user in seen_to if seen_to[user] < newest), key=lambda user: -seen_to[user])
    seeing = [
        u for u in behind[:_MOST_CONFIRMED] if await _may_see(services.client, table, u, deleted_channel)
    ]
    await presence.note_seen(table, seeing, newest)


async def is_deleted(client: discord.Client, guild_id: int | None, channel_id: int) -> bool:
    """False if there is no telling, as in a DM or a server that has not added the bot."""
    guild = client.get_guild(guild_id or 0)
    try:
        return guild is not None and await find_channel(guild, channel_id) is None
    except DISCORD_FAILURES:
        return False


async def _may_see(client: discord.Client, table: Table[Any], user_id: int, channel: Any = None) -> bool:
    """Discord does not say who is in a DM, and people can be put out of a group's."""
    guild = client.get_guild(table.guild_id or 0)
    return bool(guild and await sight_of(guild, table.channel_id, discord.Object(user_id), channel))


async def check_readable(call: Call, table: Table[Any]) -> None:
    """Refuses an adult game whose channel has lost its age restriction, wherever the caller is."""
    guild, restricted = call.services.client.get_guild(table.guild_id or 0), None
    if table.channel_id == call.actor.channel_id:
        restricted = call.actor.age_restricted
    elif guild and table.body.is_adult:
        with suppress(*LOOKUP_FAILURES):
            if channel := await find_channel(guild, table.channel_id):
                restricted = is_restricted_in_cache(channel)
    check_still_restricted(table, replace(call.actor, age_restricted=restricted))
