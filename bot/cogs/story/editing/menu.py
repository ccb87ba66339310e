"""Edit the story: where one message stands, and what the caller can do about it."""

import discord

from bot.cogs.story.editing import claims
from bot.cogs.story.editing.moments import table_of
from bot.cogs.story.editing.passages import check_may_edit
from bot.cogs.story.gathering import authorship_of
from bot.cogs.story.history import is_post, post_of
from bot.engine.play.effect import NOT_SEATED
from bot.engine.story.archive import Archive
from bot.engine.story.authorship import Authorship, Post, Voice
from bot.engine.story.passage import Passage
from bot.engine.story.repeats import checksum_of
from bot.games.protocol import Refusal
from bot.ui.incoming.call import Call
from bot.ui.message.address import to
from bot.ui.message.screen import DANGER, PRIMARY, Button, Screen

_NOT_A_PLAYERS = "That message is not by one of this table's players, so it is not in the story."
_IN = "That message is in the story."
_LEFT_OUT = "That message is left out of the story."
_NOT_AGREED = "That message is not in the story, because its author has not said yes in `/table story`."
_OUT_OF_PLAY = (
    "That message is not in the story, because it was posted in set-up, in a pause or outside the game."
)
_NO_SEAT = "That message is not in the story, because its author had no seat when it was posted."
_ASIDE = "That message is not in the story, because all of it is out of character."


async def edit_the_story(call: Call, message: discord.Message) -> None:
    authorship = await authorship_of(call, await table_of(call, message))
    if call.actor.user_id not in authorship.players:
        raise Refusal(NOT_SEATED)
    stored = await Archive(call.engine.database).passage(authorship.table.id, message.id)
    if stored and stored.source == "said":
        screen = _for_said(call, authorship, stored)
    elif not is_post(message):
        raise Refusal(_NOT_A_PLAYERS)
    else:
        post = post_of(message, authorship.players)
        if voice := authorship.voice_of(post):
            screen = _for_post(call, authorship, post, voice, stored)
        elif post.user_id is None:
            screen = claims.offer(authorship.table, post)
        else:
            raise Refusal(_NOT_A_PLAYERS)
    await call.reply.private(screen)


def _for_said(call: Call, authorship: Authorship, said: Passage) -> Screen:
    table = authorship.table
    check_may_edit(call, table, said.author_id)
    if said.left_out:
        buttons = [Button("Put it back", to("story.put_back", table, said.id), PRIMARY)]
    else:
        buttons = [Button("Leave it out", to("story.leave_out", table, said.id))]
    if said.author_id == call.actor.user_id:
        buttons.insert(0, Button("Reword it", to("story.reword", table, said.id)))
    buttons.append(Button("Take it back", to("story.take_back", table, said.id), DANGER))
    return Screen(_LEFT_OUT if said.left_out else _IN, rows=[buttons])


def _for_post(call: Call, authorship: Authorship, post: Post, voice: Voice, stored: Passage | None) -> Screen:
    table = authorship.table
    check_may_edit(call, table, voice.user_id)
    standing = _standing(authorship, post, voice, stored)
    leave_out = Button(
        "Leave it out", to("story.leave_out", table, post.id, voice.user_id, checksum_of(post.text))
    )
    put_back = to("story.put_back", table, post.id)
    if standing == _IN:
        buttons = [leave_out]
    elif standing == _LEFT_OUT:
        buttons = [Button("Put it back", put_back, PRIMARY)]
    else:
        # It can be left out ahead of a yes, or for the sake of a move that quotes it.
        buttons = [Button("Put it in", put_back, PRIMARY), leave_out]
    screen = Screen(standing, rows=[buttons])
    return claims.with_release(screen, table, voice) if voice.speaker and not voice.role else screen


def _standing(authorship: Authorship, post: Post, voice: Voice, stored: Passage | None) -> str:
    if stored and stored.left_out:
        return _LEFT_OUT
    if stored and stored.source == "kept":
        return _IN
    if not authorship.is_story_time(post.id):
        return _OUT_OF_PLAY
    if not authorship.was_seated(voice.user_id, post.id):
        return _NO_SEAT
    if not authorship.answer_of(voice.user_id):
        return _NOT_AGREED
    return _IN if authorship.gathered(post) else _ASIDE
