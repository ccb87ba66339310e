"""Where a new game goes: this channel, or a thread made for it."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.engine.table import Actor
from bot.games.protocol import Refusal
from bot.ui.call import Call
from bot.ui.text import clip

Where = Literal["here", "thread", "private"]

WHERE_CHOICES = [
    app_commands.Choice(name="Here", value="here"),
    app_commands.Choice(name="In a new thread", value="thread"),
    app_commands.Choice(name="In a private thread", value="private"),
]


async def is_busy(call: Call) -> bool:
    table = await call.engine.at(call.actor.channel_id)
    return table is not None and not table.ended


def has_threads(call: Call) -> bool:
    interaction = call.interaction
    is_member = interaction.client.get_guild(interaction.guild_id or 0) is not None
    return is_member and isinstance(interaction.channel, discord.TextChannel)


def check_place(call: Call, where: Where) -> None:
    if where == "here":
        return
    if not has_threads(call):
        raise Refusal("I cannot make a thread here. Play right here, or start from an ordinary text channel.")
    allowed, private = call.interaction.app_permissions, where == "private"
    may_create = allowed.create_private_threads if private else allowed.create_public_threads
    if not (may_create and allowed.view_channel and allowed.send_messages_in_threads and allowed.embed_links):
        needed = f"Create {'Private' if private else 'Public'} Threads"
        raise Refusal(
            f"I need View Channel, {needed}, Send Messages in Threads and Embed Links here. "
            "Or make a thread yourself and start the game in it."
        )


async def go_to(call: Call, where: Where, title: str, user_ids: set[int]) -> Actor:
    """The caller as they stand in the game's place, after making its thread if it has one."""
    check_place(call, where)
    channel = call.interaction.channel
    if where == "here" or not isinstance(channel, discord.TextChannel):
        return call.actor
    kind = discord.ChannelType.private_thread if where == "private" else discord.ChannelType.public_thread
    try:
        thread = await channel.create_thread(name=clip(title, 100), type=kind, auto_archive_duration=10080)
        for user_id in user_ids:
            await thread.add_user(discord.Object(user_id))
    except discord.HTTPException as error:
        raise Refusal(f"Discord would not make the thread ({error.text}). No game was started.") from None
    return replace(call.actor, channel_id=thread.id)
