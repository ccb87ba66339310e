"""Getting a post's files from Discord. Their addresses expire, so the message is fetched each time."""

import asyncio
from typing import Any

import discord

from bot.cogs.story.gathering.history import edited_at, fetch_message, is_blank, is_post, post_of
from bot.cogs.table.access import sees_channel
from bot.engine.story.authorship import Authorship
from bot.engine.story.images.decoding import MOST_BYTES, TOO_LARGE
from bot.engine.story.images.picture import picture_from
from bot.engine.story.images.posted import File, Posted, is_picture
from bot.engine.story.service.pictures import attachment_names
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.language import Text
from bot.ui.discord_internals import downloaded
from bot.ui.incoming.call import Call
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, code_of

NO_PICTURE = Text(
    "Only a JPEG, PNG, WebP, AVIF or GIF picture can go in the book, and not a video, a sticker or a HEIC "
    "photo. Post a screenshot of it instead."
)
_UNREADABLE = Text(
    "I cannot read that post from here. To put its pictures in the book, choose Edit the story in its "
    "Apps menu."
)


class PostGone(Refusal):
    def __init__(self) -> None:
        super().__init__(Text("The channel no longer has that post, so I cannot fetch its pictures."))


async def note(call: Call, authorship: Authorship, message: discord.Message) -> Posted:
    """It is remembered for a while, since without Message Content only a message menu shows me its files."""
    post, key = post_of(message, authorship.players), (authorship.table.id, message.id)
    attachments = (message.message_snapshots[0] if message.message_snapshots else message).attachments
    named = zip(attachments, attachment_names(authorship, post), strict=False)  # Stickers come last.
    files = [File(each.id, name, each.size, each.url) for each, name in named]
    earlier = call.stories.pictures.posted.pop(key, None)
    posted = Posted(post, files, earlier.previews if earlier else {})
    if files:
        call.stories.pictures.posted[key] = posted
    await call.stories.pictures.follow(authorship, posted)
    return posted


async def fetch(call: Call, authorship: Authorship, post_id: int) -> Posted:
    table = authorship.table
    if not await sees_channel(call, table):
        raise Refusal(_UNREADABLE)
    message = await _message(call, table, post_id)
    if message and is_post(message) and not is_blank(message):
        return await note(call, authorship, message)
    noted = call.stories.pictures.posted.get((table.id, post_id))
    if noted is None or (message and edited_at(message) != noted.post.edited):
        raise Refusal(_UNREADABLE)
    return noted


def check_usable(file: File) -> None:
    """As far as can be told without downloading it."""
    if not is_picture(file.name):
        raise Refusal(NO_PICTURE)
    if file.size > MOST_BYTES:
        raise Refusal(TOO_LARGE)


async def image_of(call: Call, file: File) -> bytes:
    """As the book would have it. It belongs in a large job."""
    check_usable(file)
    try:
        upload = await downloaded(call.services.client, file.url)
    except DISCORD_FAILURES:
        raise Refusal("Discord would not hand me that picture. Try again in a few minutes.") from None
    return await asyncio.to_thread(picture_from, upload)


async def _message(call: Call, table: Table[Any], post_id: int) -> discord.Message | None:
    try:
        return await fetch_message(call, table, post_id)
    except DISCORD_FAILURES as error:
        if code_of(error) in (UNKNOWN_MESSAGE, UNKNOWN_CHANNEL):
            raise PostGone from None
        return None
