"""What a thread or a channel must be like for a lead to add it to a game."""

from typing import Any

import discord

from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.language import Text, tr
from bot.ui.incoming.call import Call
from bot.ui.outgoing.access import (
    LOOKUP_FAILURES,
    find_channel,
    is_more_restricted,
    is_outside_thread,
    is_restricted_in_cache,
    permissions_in,
)

KINDS = (
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.public_thread,
    discord.ChannelType.private_thread,
    discord.ChannelType.news_thread,
)
_OUT_OF_SIGHT = Text(
    "I can add only a text channel or a thread of this server that you and I can both read. If it is a "
    "private thread, mention me in it first."
)


async def checked(call: Call, table: Table[Any], place_id: int) -> Any:
    """The place, or a refusal that says nothing of one which the caller cannot see."""
    here = call.thread_delivery(table)
    if here and here.is_open_thread and here.channel_id == place_id:  # It could join by itself, read or not.
        await call.stories.threads.check_may_join(table, place_id)
        return call.interaction.channel
    guild, member = call.services.client.get_guild(table.guild_id or 0), call.interaction.user
    if guild is None or not isinstance(member, discord.Member):
        raise Refusal("I can read threads only in a server that has added me.")
    if place_id == call.interaction.channel_id and is_outside_thread(call.interaction):
        raise Refusal(
            "I am not a member of this private thread. Mention me in it, then use /table threads again."
        )
    try:
        place, home = await find_channel(guild, place_id), await find_channel(guild, table.channel_id)
        theirs = place and place.type in KINDS and await permissions_in(place, member)
    except (*LOOKUP_FAILURES, discord.InvalidData):
        theirs = None
    if not (theirs and theirs.view_channel and theirs.read_message_history):
        raise Refusal(_OUT_OF_SIGHT)
    await call.stories.threads.check_may_join(table, place_id)
    _check_permissions(place, theirs)
    _check_rating(table, place, home)
    return place


def warning(table: Table[Any], place: Any) -> str:
    """Empty for a public thread under the game's channel, which has the same readers."""
    is_thread = isinstance(place, discord.Thread)
    if is_thread and place.is_private():
        return tr(
            "{place} is private. If you add it, **the whole table will read it**: every player's book gets "
            "what players have written there, from its start. New rolls there are open.",
            place=place.mention,
        )
    if is_thread and place.parent_id == table.channel_id:
        return ""
    return tr(
        "If you add {place}, **the whole table will read it**: every player's book gets what players have "
        "written there since the game began. Whoever can see it will also see the moves that are made there.",
        place=place.mention,
    )


def _check_permissions(place: Any, theirs: discord.Permissions) -> None:
    """Those who write there must be told, and a lead must not use me to post where they cannot."""
    ours, is_thread = place.permissions_for(place.guild.me), isinstance(place, discord.Thread)
    if is_thread and place.locked:
        raise Refusal("That thread is locked, so I cannot tell it that it has joined. Unlock it first.")
    sending = "send_messages_in_threads" if is_thread else "send_messages"
    if not getattr(theirs, sending):
        raise Refusal("You cannot write there, so it cannot be a part of your game.")
    if not (ours.view_channel and ours.read_message_history and getattr(ours, sending)):
        raise Refusal(
            "I need View Channel, Read Message History and {permission} there.",
            permission=tr("Send Messages in Threads") if is_thread else tr("Send Messages"),
        )


def _check_rating(table: Table[Any], place: Any, home: Any) -> None:
    if table.body.is_adult and not is_restricted_in_cache(place):
        raise Refusal("This game has an adult Rating or adult words, and that place is not age-restricted.")
    if is_more_restricted(place, home):
        raise Refusal(
            "That place is age-restricted and the game's channel is not, so its words could reach readers "
            "who are too young for them."
        )
