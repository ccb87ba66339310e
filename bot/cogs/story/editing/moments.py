"""Keep this moment, and the post behind an award."""

from typing import Any

import discord

from bot.cogs.story import words
from bot.cogs.story.gathering.history import is_post, post_of
from bot.cogs.story.say.unconfirmed import passage_in
from bot.cogs.story.threads import joining
from bot.engine.play.effect import NOT_SEATED
from bot.engine.story.authorship import Authorship, Post
from bot.engine.story.passage import Passage
from bot.engine.story.service.editing import KEPT_ALREADY, LEFT_OUT, NOT_A_PLAYERS, UNCLAIMED
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.language import Text, speak, tr
from bot.ui.incoming.call import Call
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Screen
from bot.ui.message.text import bold

_ALL_KEPT = Text(
    "All of it is in the story, also what looked like table talk. Its writer can change that with "
    "**Edit the story**."
)


async def table_of(call: Call, message: discord.Message) -> Table[Any]:
    table = await call.stories.reader.table_of(await call.table(ended=True), message.id)
    speak(table.body.language)  # It may be an earlier game than the channel's last.
    return table


async def keep_moment(call: Call, message: discord.Message) -> None:
    await keep(call, await table_of(call, message), message, whole=None)


async def keep(call: Call, table: Table[Any], message: discord.Message, *, whole: bool | None) -> None:
    """`whole` says whether to keep its table talk too. None lets that depend on what the story has of it."""
    authorship = await call.stories.authorship(table)
    if call.actor.user_id not in authorship.players:
        raise Refusal(NOT_SEATED)
    if not is_post(message):
        await _keep_all_of_say(call, authorship, message)
        return
    post = post_of(message, authorship.players)
    if authorship.is_ours(post.forwarded_from):
        raise Refusal("That message was forwarded from this channel. Keep the original instead.")
    if post.forwarded_from and post.user_id != call.actor.user_id:
        raise Refusal(
            "That message was forwarded, and Discord does not say who wrote it. Only the player who "
            "forwarded it can keep it, as their own words."
        )
    if whole is None:
        whole = await call.stories.editing.asks_for_all(authorship, post)
    thread_id = None if authorship.is_ours(post.channel_id) else post.channel_id
    if thread_id and (thread_id != call.actor.thread_id or not await joining.is_free_to_join(call, table)):
        raise Refusal(
            "That thread is not part of the game, so nothing in it is kept. /table threads can add it."
        )
    passage = await call.stories.editing.keep(authorship, post, call.actor.user_id, whole=whole)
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
    await call.reply.view(_with_word_of_talk(kept, authorship, post, passage))
    if thread_id:
        await joining.after_play(call, table)


def missing_from(authorship: Authorship, post: Post, stored: Passage) -> tuple[str, ...]:
    """The table talk that the story lacks of a post that is in it."""
    if stored.reworded or stored.verbatim:
        return authorship.sifted(stored).talk
    story, talk = authorship.sifted_post(post)
    return talk if story else ()


def keep_all_button(table: Table[Any], message_id: int) -> Button:
    return Button(words.KEEP_ALL(), to("story.put_back_post", table, message_id, True))


def _with_word_of_talk(kept: str, authorship: Authorship, post: Post, passage: Passage) -> Screen:
    if talk := missing_from(authorship, post, passage):
        how = tr("If that is story, press the button, or choose **Keep this moment** again.")
        rows = [[keep_all_button(authorship.table, post.id)]]
        return Screen("\n".join([kept, words.talk_left_out(talk), how]), rows=rows)
    return Screen(f"{kept}\n{_ALL_KEPT()}" if passage.verbatim else kept)


async def _keep_all_of_say(call: Call, authorship: Authorship, message: discord.Message) -> None:
    said = await passage_in(call, authorship.table, message)
    if said is None or said.left_out:
        raise Refusal(LEFT_OUT if said else NOT_A_PLAYERS)
    if not authorship.sifted(said).talk:
        raise Refusal(KEPT_ALREADY)
    await call.stories.editing.set_verbatim(authorship.table, said, verbatim=True)
    call.reply.saved = True
    await call.reply.view(Screen(f"📌 {_ALL_KEPT()}"))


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
