"""The rules for threads and forums that are added to simcord."""

import discord
import pytest

from tests.support import places


async def test_a_thread_from_a_message_shares_its_id_and_opens_with_a_pointer_to_it(club):
    post = await club.ada.say("A door.")
    thread = await places.public_thread(club.ben, on=post)
    assert thread.id == post.id
    assert [message.type for message in thread.history()] == [discord.MessageType.thread_starter_message]


async def test_the_bot_reads_a_private_thread_only_once_it_is_mentioned(club):
    thread = await places.private_thread(club.ada, club.ben, with_bot=False)
    with pytest.raises(discord.Forbidden):
        await club.bot.fetch_channel(thread.id)
    await club.ada.at(thread).say(f"Come in, {club.bot.user.mention}.")
    assert (await club.bot.fetch_channel(thread.id)).is_private()


async def test_an_archived_thread_leaves_the_cache_until_a_message_reopens_it(club):
    thread = await places.public_thread(club.ada)
    await places.archive(club, thread)
    assert not club.bot.get_channel(thread.id)
    copy = await places.proxy_post(club, thread, "Wren", "Hello?")
    assert copy.channel.id == club.bot.get_channel(thread.id).id


async def test_a_forum_can_require_a_tag_and_a_post_shares_its_first_messages_id(club):
    handle = await places.forum(club, "Romance", require_tag=True)
    forum = club.bot.get_channel(handle.id)
    assert forum.flags.require_tag
    with pytest.raises(discord.HTTPException, match="40067"):
        await forum.create_thread(name="Ours", content="Hello")
    post, first = await forum.create_thread(name="Ours", content="Hello", applied_tags=forum.available_tags)
    assert (post.id, places.tags_of(club, post)) == (first.id, ["Romance"])
    theirs = await places.forum_post(club.ada, handle)
    assert theirs.last_message.id == theirs.id
