"""Edit the story: whether one message is in it, and what the caller can do about it."""

from dataclasses import replace
from typing import Literal

import discord

from bot.cogs.story import words
from bot.cogs.story.editing import claims, listing, moments, passages
from bot.cogs.story.gathering.history import edited_at, is_post, post_of
from bot.cogs.story.pictures import controls
from bot.cogs.story.say.unconfirmed import passage_in
from bot.engine.play.effect import NOT_SEATED
from bot.engine.story.authorship import Authorship, Post
from bot.engine.story.passage import Passage
from bot.games.protocol import Refusal
from bot.language import Text, tr
from bot.ui.incoming.call import Call
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, Button, Screen

_NOT_A_PLAYERS = Text("That message is not by one of this table's players, so it is not in the story.")

_Status = Literal["in", "kept", "left_out", "not_agreed", "out_of_play", "no_seat", "forwarded", "aside"]
_STATUSES: dict[_Status, Text] = {
    "in": Text("That message is in the story."),
    "kept": Text("That message is in the story, because a player chose to keep it."),
    "left_out": Text("That message is left out of the story."),
    "not_agreed": Text(
        "That message is not in the story, because its author has not said yes in `/table story`."
    ),
    "out_of_play": Text(
        "That message is not in the story, because it was posted in set-up, in a pause or outside the game."
    ),
    "no_seat": Text("That message is not in the story, because its author had no seat when it was posted."),
    "forwarded": Text(
        "That message is not in the story, because it was forwarded and Discord does not say who wrote it."
    ),
    "aside": Text("That message is not in the story, because all of it looks like table talk."),
}


async def edit_the_story(call: Call, message: discord.Message) -> None:
    authorship = await call.stories.authorship(await moments.table_of(call, message))
    is_proxied = is_post(message) and message.webhook_id is not None
    if call.actor.user_id not in authorship.players and not is_proxied:
        raise Refusal(NOT_SEATED)
    if is_post(message) and not authorship.is_ours(message.channel.id):
        stored = await call.stories.reader.passage(authorship.table, message.id)
        screen = passages.screen_of(call, authorship, stored) if stored else Screen(words.NOT_THE_GAMES())
    elif is_post(message):
        screen = await _for_post(call, authorship, message)
    elif said := await passage_in(call, authorship.table, message):
        screen = passages.screen_of(call, authorship, said)
    elif message.id == authorship.table.panel_id and (
        shown := await call.stories.reader.narration_on_panel(authorship.table)
    ):
        screen = listing.of_narration(call, authorship, shown)
    elif message.author == call.services.client.user:
        # An earlier release drew some records over an old panel, which kept its id.
        is_redrawn = edited_at(message) and not await call.stories.reader.narration_shown_at(
            authorship.table, message.id
        )
        moment = edited_at(message) if is_redrawn else message.id
        screen = listing.of_narration(
            call, authorship, await call.stories.reader.narration_shown_at(authorship.table, moment)
        )
    else:
        raise Refusal(_NOT_A_PLAYERS)
    await call.reply.private(screen)


async def _for_post(call: Call, authorship: Authorship, message: discord.Message) -> Screen:
    post = post_of(message, authorship.players)
    table, user_id, voice = authorship.table, call.actor.user_id, authorship.voice_of(post)
    stored = await call.stories.editing.stored_for(authorship, post)
    writer = (stored and stored.author_id) or (voice and voice.user_id)
    if not writer:
        if post.user_id:
            raise Refusal(_NOT_A_PLAYERS)
        return claims.offer(call, authorship, post)
    if post.user_id is None and not passages.may_edit(call, table, writer):
        return claims.for_another(call, authorship, post, writer)
    passages.check_may_edit(call, table, writer)
    if stored is None:  # Only what is stored can be reworded.
        await call.stories.editing.gather_now(authorship, post)
        stored = await call.stories.reader.passage(table, post.id)
    status = _status(authorship, post, writer, stored)
    leave_out = Button(tr("Leave it out"), to("story.leave_out_post", table, post.id, writer))
    put_back = to("story.put_back_post", table, post.id)
    if status in ("in", "kept"):
        buttons = [leave_out]
    elif status == "left_out":
        buttons = [Button(tr("Put it back"), put_back, PRIMARY)]
    else:
        # It can be left out ahead of a yes.
        buttons = [Button(tr("Put it in"), put_back, PRIMARY), leave_out]
    screen = Screen(_STATUSES[status](), rows=[buttons])
    if stored and status in ("in", "kept"):
        screen = _with_wording(screen, call, authorship, post, stored)
    if post.user_id is None and (about_the_name := claims.buttons(authorship, post, writer, user_id)):
        screen = replace(screen, rows=[*screen.rows, about_the_name])
    return await controls.added_to(screen, call, authorship, message, writer)


def _with_wording(screen: Screen, call: Call, authorship: Authorship, post: Post, stored: Passage) -> Screen:
    """Says how the story's words differ from the post's, and offers to change them."""
    table, buttons = authorship.table, passages.wording_buttons(call, authorship, stored)
    if stored.reworded:
        screen = replace(screen, text=passages.REWORDED_POST(), card=passages.card_of(call, table, stored))
    if talk := moments.missing_from(authorship, post, stored):
        screen = replace(screen, text=f"{screen.text}\n{words.talk_left_out(talk)}")
        buttons.append(moments.keep_all_button(table, post.id))
    return replace(screen, rows=[buttons, *screen.rows]) if buttons else screen


def _status(authorship: Authorship, post: Post, writer: int, stored: Passage | None) -> _Status:
    if stored and stored.left_out:
        return "left_out"
    if stored:
        if stored.text and not authorship.sifted(stored).story:
            return "aside"
        return "kept" if stored.source == "kept" else "in"
    if post.forwarded_from:
        return "forwarded"
    if not authorship.is_story_time(post.id, writer):
        return "out_of_play"
    if not authorship.was_seated(writer, post.id):
        return "no_seat"
    if not authorship.answer_of(writer):
        return "not_agreed"
    return "in" if authorship.gathered(post) else "aside"
