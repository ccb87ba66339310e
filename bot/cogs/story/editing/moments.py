"""Keep this moment: putting one message in the story, whatever can or cannot be gathered."""

from typing import Any

import discord

from bot.cogs.story.editing.quotations import UNCLAIMED
from bot.cogs.story.gathering import authorship_of, check_room
from bot.cogs.story.history import is_post, post_of
from bot.engine.play.effect import NOT_SEATED
from bot.engine.story.archive import Archive
from bot.engine.story.authorship import Authorship
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.store.queries.story_tables import table_played_at
from bot.ui.incoming.call import Call
from bot.ui.message.screen import Screen
from bot.ui.message.text import bold

NOT_A_PLAYERS = "Only a message by one of this table's players can be kept."
_KEPT_ALREADY = "That moment is in the story already."
_SAID_NO = "{name} has said no to having their posts kept, so only they can keep one."
_LEFT_OUT = "That message was left out of the story. Its author can put it back with Edit the story."
_KEPT = "📌 The words of {name} are in the story, where they were posted: {link}"


async def keep_moment(call: Call, message: discord.Message) -> None:
    await keep(call, await authorship_of(call, await table_of(call, message)), message)


async def table_of(call: Call, message: discord.Message) -> Table[Any]:
    """The game that was being played when it was posted, which may not be the channel's last."""
    table = await call.table(ended=True)
    if message.id < table.id:
        at = int(message.created_at.timestamp())
        if earlier := await table_played_at(call.engine.database, table.channel_id, message.id, at):
            return await call.engine.load(earlier) or table
    return table


async def keep(call: Call, authorship: Authorship, message: discord.Message) -> None:
    table, archive, user_id = authorship.table, Archive(call.engine.database), call.actor.user_id
    if user_id not in authorship.players:
        raise Refusal(NOT_SEATED)
    stored = await archive.passage(table.id, message.id)
    if stored and stored.source == "said":
        raise Refusal(_LEFT_OUT if stored.left_out else _KEPT_ALREADY)
    if not is_post(message):
        raise Refusal(NOT_A_PLAYERS)
    post = post_of(message, authorship.players)
    voice = authorship.voice_of(post)
    if voice is None:
        raise Refusal(NOT_A_PLAYERS if post.user_id else UNCLAIMED.format(name=post.name))
    passage = authorship.passage(post, voice, "kept")
    if voice.user_id != user_id:
        if user_id not in table.users:
            raise Refusal(NOT_SEATED)
        if authorship.answer_of(voice.user_id) is False:
            raise Refusal(_SAID_NO.format(name=passage.name))
        if stored and stored.left_out and not table.is_lead(user_id):
            raise Refusal(_LEFT_OUT)
    if not (passage.text or passage.attachments):
        raise Refusal("That message has no text to keep.")
    if passage == stored:
        raise Refusal(_KEPT_ALREADY)
    if stored is None or stored.left_out:
        await check_room(archive, table)
    await archive.add(table.id, [passage])
    call.reply.saved = True
    await call.reply.view(
        Screen(_KEPT.format(name=bold(passage.speaker or passage.name), link=message.jump_url))
    )
