"""Channels of particular kinds at the simulated server, and files that the bot sent."""

import discord
from simcord.builders import ChannelHandle


async def gagged(club, denied="send_messages"):
    """A channel in which the bot can only reply."""
    channel = club.guild.create_text_channel(
        "gagged", overwrites={club.guild.me: discord.PermissionOverwrite(**{denied: False})}
    )
    await club.env.settle()
    return channel


def thread_of(club, parent, kind=discord.ChannelType.public_thread):
    thread = club.env.backend.create_thread(parent.id, "story", club.ada.id, type=kind.value)
    for member in (club.ada.id, club.ben.id, club.bot.user.id):
        club.env.backend.add_thread_member(thread.id, member)
    return ChannelHandle(club.env, club.guild, thread)


async def download(seen):
    """(name, bytes) of the one file in a reply, which must be private."""
    [message] = [message for message in seen.messages if message.attachments]
    assert all(each.ephemeral for each in seen.messages)
    file = message.attachments[0]
    return file.filename, await file.read()
