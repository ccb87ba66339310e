"""Where a new game goes: this channel, or a thread made for it."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.engine.table import Actor
from bot.games.protocol import Refusal
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.message.text import as_label
from bot.ui.outgoing.access import ONLY_YOU_SEE, is_muted

Where = Literal["here", "thread", "private"]

WHERE_CHOICES = [
    app_commands.Choice(name=locale_str("Here"), value="here"),
    app_commands.Choice(name=locale_str("In a new thread"), value="thread"),
    app_commands.Choice(name=locale_str("In a private thread"), value="private"),
]


async def is_busy(call: Call) -> bool:
    table = await call.engine.at(call.actor.channel_id)
    return table is not None and not table.ended


def thread_choices(call: Call) -> list[Where]:
    """The kinds of thread that can be made here for the caller."""
    kinds: list[Where] = ["thread", "private"]
    return [where for where in kinds if not _obstacle(call, where, invited=False)]


def check_can_start(call: Call, where: Where, *, invited: bool = False) -> None:
    """Someone who is `invited` need only be able to speak there: the thread is made for whoever asked."""
    if obstacle := _obstacle(call, where, invited=invited):
        raise Refusal.of(obstacle)


def _obstacle(call: Call, where: Where, *, invited: bool) -> str:
    interaction, channel = call.interaction, call.interaction.channel
    if is_muted(interaction):
        return tr("Nobody else would see this game.") + f" {ONLY_YOU_SEE}"
    if where == "here":
        return ""
    if not (
        interaction.client.get_guild(interaction.guild_id or 0) and isinstance(channel, discord.TextChannel)
    ):
        return tr("I cannot make a thread here. Play right here, or start from an ordinary text channel.")
    if where == "private" and channel.is_news():
        return tr("An announcement channel has no private threads. Start from an ordinary text channel.")
    needed = tr("Create Private Threads") if where == "private" else tr("Create Public Threads")
    ours, theirs = interaction.app_permissions, interaction.permissions
    if not theirs.send_messages_in_threads:
        return tr("You lack Send Messages in Threads here, so you could not speak in the game's thread.")
    if not (invited or _may_create(theirs, where)):
        return tr(
            "You lack {permission} here, so I will not make one for you. Play here, or ask a moderator.",
            permission=needed,
        )
    if not (
        _may_create(ours, where) and ours.view_channel and ours.send_messages_in_threads and ours.embed_links
    ):
        return tr(
            "I need View Channel, {permission}, Send Messages in Threads and Embed Links here. "
            "Or make a thread yourself and start the game in it.",
            permission=needed,
        )
    return ""


def _may_create(allowed: discord.Permissions, where: Where) -> bool:
    return allowed.create_private_threads if where == "private" else allowed.create_public_threads


async def go_to(call: Call, where: Where, title: str, user_ids: set[int], *, invited: bool = False) -> Actor:
    """Makes the game's thread, if it is to have one, and gives the caller as if in the game's channel."""
    check_can_start(call, where, invited=invited)
    channel = call.interaction.channel
    if where == "here" or not isinstance(channel, discord.TextChannel):
        return call.actor
    public = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    kind = discord.ChannelType.private_thread if where == "private" else public
    try:
        thread = await channel.create_thread(
            name=as_label(title, 100), type=kind, auto_archive_duration=10080
        )
        for user_id in user_ids:
            await thread.add_user(discord.Object(user_id))
    except discord.HTTPException as error:
        raise Refusal(
            "Discord would not make the thread ({reason}). No game was started.", reason=error.text
        ) from None
    return replace(call.actor, channel_id=thread.id)
