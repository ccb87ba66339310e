"""Keep this moment, and the post behind an award."""

from typing import Any

import discord

from bot.cogs.story.gathering.history import is_post, post_of
from bot.cogs.story.say.unconfirmed import passage_in
from bot.engine.play.effect import NOT_SEATED
from bot.engine.story.service.editing import KEPT_ALREADY, LEFT_OUT, NOT_A_PLAYERS, UNCLAIMED
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.language import speak, tr
from bot.ui.incoming.call import Call
from bot.ui.message.screen import Screen
from bot.ui.message.text import bold


async def table_of(call: Call, message: discord.Message) -> Table[Any]:
    table = await call.stories.reader.table_of(await call.table(ended=True), message.id)
    speak(table.body.language)  # It may be an earlier game than the channel's last.
    return table


async def keep_moment(call: Call, message: discord.Message) -> None:
    await keep(call, await table_of(call, message), message)


async def keep(call: Call, table: Table[Any], message: discord.Message) -> None:
    authorship = await call.stories.authorship(table)
    if call.actor.user_id not in authorship.players:
        raise Refusal(NOT_SEATED)
    if not is_post(message):
        said = await passage_in(call, table, message)
        raise Refusal(NOT_A_PLAYERS if said is None else LEFT_OUT if said.left_out else KEPT_ALREADY)
    post = post_of(message, authorship.players)
    if post.forwarded_from == table.channel_id:
        raise Refusal("That message was forwarded from this channel. Keep the original instead.")
    if post.forwarded_from and post.user_id != call.actor.user_id:
        raise Refusal(
            "That message was forwarded, and Discord does not say who wrote it. Only the player who "
            "forwarded it can keep it, as their own words."
        )
    passage = await call.stories.editing.keep(authorship, post, call.actor.user_id)
    call.reply.saved = True
    if post.forwarded_from:
        kept = "📌 " + tr(
            "What you forwarded is in the story as your own words: {link}\n"
            "If someone else wrote it, leave it out with **Edit the story**, in the same menu.",
            link=message.jump_url,
        )
    else:
        kept = "📌 " + tr(
            "The words of {name} are in the story, where they were posted: {link}",
            name=bold(passage.speaker or passage.name),
            link=message.jump_url,
        )
    await call.reply.view(Screen(kept))


async def rewarded(call: Call, table: Table[Any], message: discord.Message) -> int:
    """Whose a message is: a proxy's and a /say are their player's. An award is no reason to store it.

    If its writer has said yes it is gathered at once, which works even where the channel cannot be read.
    """
    authorship, stored = (
        await call.stories.authorship(table),
        await passage_in(call, table, message),
    )
    if stored and stored.author_id:
        return stored.author_id
    if not is_post(message):
        return message.author.id
    post = post_of(message, authorship.players)
    voice = authorship.voice_of(post)
    if voice is None and post.user_id is None:
        raise Refusal(UNCLAIMED, name=post.name)
    if call.actor.user_id in table.users:
        await call.stories.editing.gather_now(authorship, post)
    return voice.user_id if voice else message.author.id
