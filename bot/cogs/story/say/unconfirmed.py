"""Finding out what became of a `/say` that a crash cut off, and which `/say` a message shows."""

from typing import Any

import discord

from bot.cogs.story.say.messages import delete_all, parts_of
from bot.engine.story.gathering.history import MESSAGES_PER_REQUEST
from bot.engine.story.passage import Passage
from bot.engine.story.service.saying import last_reply_to
from bot.engine.table import Table
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Screen
from bot.ui.outgoing.channel import Channel
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES


async def passage_in(call: Call, table: Table[Any], message: discord.Message) -> Passage | None:
    """The one that has the message's id, or else the `/say` that the message shows."""
    stored, saying = await call.stories.reader.passage(table, message.id), call.stories.saying
    cause = message.interaction_metadata
    if stored or not (cause and message.embeds and message.author == call.services.client.user):
        return stored
    said = await saying.shown_in(table, message.id, cause.id)
    if said and said.place == "unconfirmed":
        return await saying.shown_as(table, said, await _replies_to(call, table, said) or [message.id])
    return said


async def settle_cut_off(call: Call, table: Table[Any], new: Passage) -> None:
    """Whoever saw no answer to a `/say` is likely to have typed it again, and it must not be told twice."""
    user_id, stories = call.actor.user_id, call.stories
    for cut_off in await stories.saying.cut_off(table, user_id, new.id):
        ids, channel_id = await _replies_to(call, table, cut_off), cut_off.thread or table.channel_id
        is_whole = len(ids or ()) >= len(await parts_of(call, table, cut_off, cut_off.text))
        if is_whole and ids and cut_off.text != new.text:
            await stories.saying.shown_as(table, cut_off, ids)
            continue
        await delete_all(Channel(call.services.client, channel_id).delete, ids or ())
        said = await stories.saying.shown_as(table, cut_off, [cut_off.id], public=False)
        if said.text == new.text:
            await stories.editing.take_back(table, [said], user_id)
            continue
        look = Button(tr("Show it"), to("story.passage", table, said.id))
        if ids is None:
            notice = tr(
                "I was stopped during an earlier `/say` of yours, and cannot see whether it reached the "
                "channel. It is in the story, so take it back if you have now said it again."
            )
        else:
            await stories.editing.leave_out(table, said, user_id)
            notice = tr(
                "An earlier `/say` of yours did not reach the channel whole, because I was stopped. It is "
                "left out of the story, and you can put it back."
            )
        await call.reply.private(Screen(notice, rows=[[look]]))


async def _replies_to(call: Call, table: Table[Any], said: Passage) -> list[int] | None:
    """The messages that show it, oldest first, or None if the channel does not tell."""
    channel = call.services.client.get_partial_messageable(
        said.thread or table.channel_id, guild_id=table.guild_id
    )
    last = discord.Object(last_reply_to(said.id))
    try:
        page = [each async for each in channel.history(limit=MESSAGES_PER_REQUEST, before=last)]
    except DISCORD_FAILURES:
        return None
    if not page or (len(page) == MESSAGES_PER_REQUEST and page[-1].id > said.id):
        return None
    replies = (each for each in page if each.interaction_metadata and each.interaction_metadata.id == said.id)
    return sorted(each.id for each in replies if each.embeds)
