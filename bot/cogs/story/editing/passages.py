"""Leaving a message out and putting it back, and rewording or taking back a /say."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.cogs.story import say
from bot.cogs.story.editing import moments
from bot.cogs.story.gathering import authorship_of, check_room
from bot.cogs.story.history import is_blank
from bot.engine.play.effect import in_play
from bot.engine.story.archive import Archive
from bot.engine.story.authorship import Post, Voice
from bot.engine.story.out_of_character import in_character
from bot.engine.story.passage import Passage
from bot.engine.story.repeats import checksum_of
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.forms import Answers, Form
from bot.ui.message.screen import Button, Screen
from bot.ui.message.text import listed
from bot.ui.outgoing.channel import Channel
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES, UNKNOWN_MESSAGE, code_of

routes = Routes()

_GONE = "That is no longer in the story."
_DELETED = "That message has been deleted from the channel, so it cannot go into the story."
_UNREADABLE = "I cannot read that message from here. Choose Keep this moment in its Apps menu instead."
_STILL_SHOWN = "The story is changed, but Discord would not let me change the message in the channel."


def check_may_edit(call: Call, table: Table[Any], author_id: int | None) -> None:
    if call.actor.user_id != author_id and not table.is_lead(call.actor.user_id):
        who = listed(["its author", *table.lead_names], "or")
        raise Refusal(f"Only {who} can edit that part of the story.")


@routes.handler("story.leave_out")
async def leave_out(call: Call, message_id: int, author_id: int | None = None, checksum: int = 0) -> None:
    """`author_id` and `checksum` are for a post, which may not have been gathered yet."""
    table, archive = await call.table(ended=True), Archive(call.engine.database)
    if author_id is None:
        said = await _said(call, table, message_id)
        mark = replace(said, left_out=True, checksum=checksum_of(said.text))
    else:
        check_may_edit(call, table, author_id)
        authorship = await authorship_of(call, table)
        if author_id not in authorship.players:
            raise Refusal(_GONE)
        blank = authorship.passage(Post(message_id, author_id, "", ""), Voice(author_id), "chat")
        mark = replace(blank, left_out=True, checksum=checksum)
    await archive.add(table.id, [mark])
    call.reply.saved = True
    call.engine.database.scour_soon()
    back = Button("Put it back", to("story.put_back", table, message_id))
    await call.reply.view(
        Screen("That message is left out of the story. It stays in the channel.", rows=[[back]])
    )


@routes.handler("story.put_back")
async def put_back(call: Call, message_id: int) -> None:
    table, archive = await call.table(ended=True), Archive(call.engine.database)
    stored = await archive.passage(table.id, message_id)
    if stored:
        check_may_edit(call, table, stored.author_id)
    if stored and stored.source == "said":
        await check_room(archive, table)
        await archive.add(table.id, [replace(stored, left_out=False, checksum=0)])
        await call.reply.view(Screen("That message is back in the story."))
        return
    channel = call.services.client.get_partial_messageable(table.channel_id, guild_id=table.guild_id)
    try:
        message = await channel.fetch_message(message_id)
    except DISCORD_FAILURES as error:
        raise Refusal(_DELETED if code_of(error) == UNKNOWN_MESSAGE else _UNREADABLE) from None
    if is_blank(message):
        raise Refusal(_UNREADABLE)
    await moments.keep(call, await authorship_of(call, table), message)


@routes.free_form("story.reword")
async def reword_form(call: Call, message_id: int) -> Form:
    table = await call.table(ended=True)
    said = await _said(call, table, message_id)
    if said.author_id != call.actor.user_id:
        raise Refusal("Only its author can reword that.")
    in_play(table)

    async def save(answers: Answers) -> None:
        text = say.checked(answers.values.get("text", ""))
        reworded = replace(said, text=in_character(text) or text, edited=True)
        await Archive(call.engine.database).add(table.id, [reworded])
        call.reply.saved, outcome = True, _STILL_SHOWN
        with suppress(*DISCORD_FAILURES):
            screen = await say.screen_of(call, table, reworded, text)
            await Channel(call.services.client, table.channel_id).edit(message_id, screen)
            outcome = "It is reworded, in the channel and in the story."
        call.engine.database.scour_soon()
        await call.reply.view(Screen(outcome))

    return Form("Reword", [say.text_box(said.text)], save=save)


@routes.handler("story.take_back")
async def take_back(call: Call, message_id: int) -> None:
    table = await call.table(ended=True)
    await _said(call, table, message_id)
    await Archive(call.engine.database).rows.delete(table.id, [message_id])
    call.reply.saved, outcome = True, _STILL_SHOWN
    call.engine.database.scour_soon()
    with suppress(*DISCORD_FAILURES):
        await Channel(call.services.client, table.channel_id).delete(message_id)
        outcome = "It is taken back, from the channel and from the story."
    await call.reply.view(Screen(outcome))


async def _said(call: Call, table: Table[Any], message_id: int) -> Passage:
    said = await Archive(call.engine.database).passage(table.id, message_id)
    if said is None or said.source != "said":
        raise Refusal(_GONE)
    check_may_edit(call, table, said.author_id)
    return said
