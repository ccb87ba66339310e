"""Channels of particular kinds at the simulated server, and files that the bot sent."""

import discord
from simcord.builders import ChannelHandle

from bot.practice.threads import create_forum, start_thread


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


async def public_thread(player, name="The cellar", *, on=None):
    """Under the player's channel, and made from the message `on` if given. `player.at(thread)` goes there."""
    return await start_thread(player.member, player.channel, name, message_id=on and on.id)


async def private_thread(player, *others, name="A word aside", with_bot=True):
    """Without the bot, it hears and reads nothing there until someone mentions it."""
    members = [other.id for other in others] + [player.club.bot.user.id] * with_bot
    return await start_thread(player.member, player.channel, name, members=members)


async def forum(club, *tags, name="stories", require_tag=False):
    made = create_forum(club.guild, name, tags, require_tag=require_tag)
    await club.env.settle()
    return made


async def forum_post(player, forum, name="A story", words="It begins."):
    backend = player.club.env.backend
    post = backend.create_thread(forum.id, name, player.id, broadcast=False)
    backend.announce_thread_create(post)
    first = backend.prepare_message(post.id, player.id, words)
    first.id = post.id
    backend.commit_message(first)
    await player.club.env.settle()
    return ChannelHandle(player.club.env, player.club.guild, post)


def tags_of(club, post):
    stored = club.env.backend.get_channel(post.id)
    offered = club.env.backend.get_channel(stored.parent_id).available_tags
    return [tag["name"] for tag in offered if int(tag["id"]) in stored.applied_tags]


async def archive(club, thread, *, locked=False):
    """A new message reopens it, unless it is locked."""
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True, "locked": locked})
    await club.env.settle()


async def rename(club, place, name):
    club.env.backend.edit_channel(place.id, {"name": name})
    await club.env.settle()


async def delete(club, place):
    club.env.backend.delete_channel(place.id)
    await club.env.settle()


async def proxy_post(club, place, name, words):
    """A proxy bot's copy of a post, in a channel or a thread."""
    return await club.guild.create_webhook(place, "Tupperhook").send(words, username=name)


async def manager(club, name="Mo"):
    """A new member with Manage Server."""
    player = club.player(name, manage_guild=True)
    await club.env.settle()
    return player


async def download(seen):
    """(name, bytes) of the one file in a reply, which must be private."""
    [message] = [message for message in seen.messages if message.attachments]
    assert all(each.ephemeral for each in seen.messages)
    file = message.attachments[0]
    return file.filename, await file.read()
