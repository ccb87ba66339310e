"""One passage, and leaving it out, putting it back, rewording it or taking it back."""

from dataclasses import replace
from typing import Any

import discord

from bot.cogs.story import words
from bot.cogs.story.editing import moments
from bot.cogs.story.gathering.history import fetch_message, is_blank
from bot.cogs.story.gathering.on_demand import gather
from bot.cogs.story.pictures import controls
from bot.cogs.story.say import messages
from bot.cogs.table.access import caller_view, own_table
from bot.engine.story.authorship import Authorship
from bot.engine.story.passage import Passage
from bot.engine.story.service.editing import GONE
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.language import Either, Text, tr, trc, trn
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.screen import DANGER, PRIMARY, Button, Card, Screen
from bot.ui.message.text import plain
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES, UNKNOWN_MESSAGE, code_of

routes = Routes()

_SHOWN = 700
_DELETED = Text("That message has been deleted from the channel, so it cannot go into the story.")
_UNREADABLE = Text("I cannot read that message from here. Choose Keep this moment in its Apps menu instead.")
STILL_SHOWN = Text("The story is changed, but Discord would not let me change the message in the channel.")
REWORDED_POST = Text("This is in the story as its writer reworded it. Editing the post does not change that.")
ONLY_IN_STORY = Text("The story is changed. What I posted in the channel stays as it was.")


def may_edit(call: Call, table: Table[Any], author_id: int | None) -> bool:
    """From elsewhere, a lead may have been shut out of the channel."""
    leads_here = table.is_lead(call.actor.user_id) and table.channel_id == call.actor.channel_id
    return call.actor.user_id == author_id or leads_here


def check_may_edit(call: Call, table: Table[Any], author_id: int | None) -> None:
    if may_edit(call, table, author_id):
        return
    if not (leads := Either(table.lead_names)):
        raise Refusal("Only its author can edit that part of the story.")
    if len(leads) == 1:
        raise Refusal("Only its author or {name} can edit that part of the story.", name=leads)
    raise Refusal("Only its author, {names} can edit that part of the story.", names=leads)


def screen_of(call: Call, authorship: Authorship, passage: Passage, news: str = "") -> Screen:
    """`news` says what has just been done to it."""
    table = authorship.table
    check_may_edit(call, table, passage.author_id)
    buttons, wording = [], wording_buttons(call, authorship, passage)
    if authorship.sifted(passage).talk and not (passage.in_move or passage.left_out):
        wording.append(Button(words.KEEP_ALL(), to("story.verbatim", table, passage.id, True)))
    if passage.left_out:
        verb = "story.put_back" if passage.has_words else "story.put_back_post"
        buttons.append(Button(tr("Put it back"), to(verb, table, passage.id), PRIMARY))
    elif not passage.damaged:
        buttons.append(Button(tr("Leave it out"), to("story.leave_out", table, passage.id)))
    if passage.has_words or passage.damaged:
        buttons.append(
            Button(trc("passage", "Take it back"), to("story.take_back", table, passage.id), DANGER)
        )
    more = [*controls.of_passage(table, passage), *own_list(table)]
    rows = [row for row in (wording, buttons, more) if row]
    return Screen(_status(authorship, passage, news), card_of(call, table, passage), rows)


def own_list(table: Table[Any]) -> list[Button]:
    return [Button(tr("My passages"), to("story.passages", table, "mine"))]


@routes.handler("story.passage")
async def show(call: Call, passage_id: int) -> None:
    table, passage = await reached(call, passage_id)
    await call.reply.view(screen_of(call, await call.stories.authorship(table), passage))


@routes.handler("story.leave_out")
async def leave_out(call: Call, passage_id: int) -> None:
    table, passage = await reached(call, passage_id)
    await call.stories.editing.leave_out(table, passage, call.actor.user_id)
    call.reply.saved = True
    await show(call, passage_id)


@routes.handler("story.put_back")
async def put_back(call: Call, passage_id: int) -> None:
    table, passage = await reached(call, passage_id)
    if not passage.has_words:
        raise Refusal(GONE)
    if passage.left_out:
        await call.stories.editing.put_back(await call.stories.authorship(table), passage, call.actor.user_id)
        call.reply.saved = True
    await show(call, passage_id)


@routes.handler("story.leave_out_post")
async def leave_out_post(call: Call, message_id: int, author_id: int) -> None:
    """The button may be old, so the words are dropped only while the channel is known to have them."""
    table = await call.table(ended=True)
    check_may_edit(call, table, author_id)
    await gather(call, table, "quick")
    stored, authorship = (
        await call.stories.reader.passage(table, message_id),
        await call.stories.authorship(table),
    )
    has_pictures = await call.stories.pictures.chosen(table, message_id)  # A mark would lose them.
    if stored and stored.has_words and (stored.place != "channel" or stored.reworded or has_pictures):
        await leave_out(call, message_id)
        return
    await call.stories.editing.leave_out_post(authorship, message_id, author_id, call.actor)
    call.reply.saved = True
    back = Button(tr("Put it back"), to("story.put_back_post", table, message_id))
    await call.reply.view(
        Screen(tr("That message is left out of the story. It stays in the channel."), rows=[[back]])
    )


@routes.handler("story.put_back_post")
async def put_back_post(call: Call, message_id: int, whole: bool = False) -> None:
    message = await message_of(call, message_id)
    await moments.keep(call, await call.table(ended=True), message, whole=whole)


async def message_of(call: Call, message_id: int) -> discord.Message:
    """Only at the game's table."""
    try:
        message = await fetch_message(call, await call.table(ended=True), message_id)
    except DISCORD_FAILURES as error:
        raise Refusal(_DELETED if code_of(error) == UNKNOWN_MESSAGE else _UNREADABLE) from None
    if is_blank(message):
        raise Refusal(_UNREADABLE)
    return message


@routes.handler("story.verbatim")
async def set_verbatim(call: Call, passage_id: int, verbatim: bool) -> None:
    table, passage = await reached(call, passage_id)
    if not passage.has_words:
        raise Refusal(GONE)
    await call.stories.editing.set_verbatim(table, passage, verbatim=verbatim)
    call.reply.saved = True
    await show(call, passage_id)


@routes.handler("story.take_back")
async def take_back(call: Call, passage_id: int, sure: bool = False) -> None:
    table, passage = await reached(call, passage_id)
    if not sure:
        buttons = [
            Button(tr("Delete it"), to("story.take_back", table, passage_id, True), DANGER),
            Button(trc("passage", "Keep it"), to("story.passage", table, passage_id)),
        ]
        question = trn(
            "Take this back for good? One passage would go, of **{n:,}** character, and I could never "
            "gather it again. Nothing has changed yet.",
            "Take this back for good? One passage would go, of **{n:,}** characters, and I could never "
            "gather it again. Nothing has changed yet.",
            len(passage.text),
        )
        await call.reply.view(Screen(question, card_of(call, table, passage), [buttons]))
        return
    await call.stories.editing.take_back(table, [passage], call.actor.user_id)
    call.reply.saved = True
    outcome = ONLY_IN_STORY() if passage.in_move else tr("It is taken back from the story.")
    if passage.source == "said" and passage.place == "channel":
        is_refused = await messages.redraw(call, passage, ()) == "refused"
        outcome = (
            STILL_SHOWN() if is_refused else tr("It is taken back, from the channel and from the story.")
        )
    await call.reply.view(Screen(outcome, rows=[own_list(table)]))


def _status(authorship: Authorship, passage: Passage, news: str) -> str:
    story, talk = authorship.sifted(passage)
    if passage.withheld:
        lines = [news, words.NOT_THE_GAMES()]
    elif passage.left_out:
        lines = [news, tr("This is left out of the story.")]
    elif talk and not story:
        lines = [news, tr("This is left out of the story, because all of it looks like table talk.")]
    else:
        lines = [news or _whereabouts(authorship, passage), words.talk_left_out(talk) if talk else ""]
    return "\n".join(filter(None, lines))


def _whereabouts(authorship: Authorship, passage: Passage) -> str:
    if passage.place == "cleared":
        return tr("This is in the story, though the channel no longer has it.")
    if passage.reworded and passage.place == "channel":
        return REWORDED_POST()
    if authorship.timeline.stands(passage):
        return tr("This is in the story.")
    return tr("This is only in the log, since its move was undone or later words took its place.")


def may_reword(call: Call, passage: Passage) -> bool:
    """A post in the channel of which only a mark is stored is put back first."""
    is_mark = passage.place in ("channel", "deleted") and not passage.has_words
    return passage.author_id == call.actor.user_id and not (passage.damaged or is_mark)


def wording_buttons(call: Call, authorship: Authorship, passage: Passage) -> list[Button]:
    table, buttons = authorship.table, []
    if may_reword(call, passage):
        buttons.append(Button(tr("Reword it"), to("story.reword", table, passage.id)))
        if passage.reworded and passage.place == "channel" and table.channel_id == call.actor.channel_id:
            buttons.append(Button(tr("Use the post's words"), to("story.follow_post", table, passage.id)))
    story, talk = authorship.sifted(replace(passage, verbatim=False)) if passage.verbatim else ("", ())
    if story and talk:
        buttons.append(Button(tr("Leave out its table talk"), to("story.verbatim", table, passage.id, False)))
    return buttons


def card_of(call: Call, table: Table[Any], passage: Passage) -> Card:
    caption = call.presenter(table).story.caption(table, passage.topic)
    return Card(plain(caption or passage.speaker or passage.name), words.excerpt(passage, _SHOWN))


async def reached(call: Call, passage_id: int) -> tuple[Table[Any], Passage]:
    """The passage, if the caller may change it from where they are."""
    table = await own_table(call)
    passage = await call.stories.reader.passage(table, passage_id)
    if passage is None or not (await caller_view(call, table)).may_manage(passage, call.actor.user_id):
        raise Refusal(GONE)
    check_may_edit(call, table, passage.author_id)
    return table, passage
