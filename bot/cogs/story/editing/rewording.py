"""A writer's new words for any passage of theirs, wherever they are and whatever became of its channel."""

from typing import Any

from bot.cogs.story.editing import passages
from bot.cogs.story.gathering.history import post_of
from bot.cogs.story.say import messages, saying
from bot.cogs.table.access import caller_view, sees_channel
from bot.engine.play.effect import in_play
from bot.engine.play.safety import check_still_restricted
from bot.engine.story.images.posted import has_pictures
from bot.engine.story.passage import PASSAGE_LIMIT, Passage
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.games.text import PROSE_LIMIT, required
from bot.language import Text, tr, trc
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.forms import Answers, Box, Form
from bot.ui.message.screen import DANGER, Button, Screen
from bot.ui.outgoing.access import is_muted

routes = Routes()

_NOT_THEIRS = Text("Only its author can reword that.")
_REDRAWN: dict[messages.Redrawn, Text] = {
    "whole": Text("It is reworded, in the channel and in the story."),
    "start": Text(
        "It is reworded. The story has all of it, but its message in the channel has room only for the start."
    ),
    "missing": Text("It is reworded in the story. Its message is no longer in the channel."),
    "refused": passages.STILL_SHOWN,
}
_POST_STAYS = Text(
    "It is reworded in the story, and your post stays as it was. Editing the post no longer changes the "
    "story, but deleting it still takes the passage out."
)


@routes.free_form("story.reword")
async def reword_form(call: Call, passage_id: int) -> Form:
    table, passage = await passages.reached(call, passage_id)
    if not passages.may_reword(call, passage):
        raise Refusal(_NOT_THEIRS)
    if is_shown := _changes_the_channel(call, table, passage):
        check_still_restricted(table, call.actor)
        in_play(table)
    # Narration goes back into its move in the book and the log, and a move's fields hold less than a post.
    limit = max(PROSE_LIMIT, len(passage.text)) if passage.in_move else PASSAGE_LIMIT

    may_be_blank = has_pictures(passage)

    async def save(answers: Answers) -> None:
        if passage.in_move:
            text = required(answers["text"], Text("The passage is blank. Write something there."))
        else:
            text = (
                "" if may_be_blank and not answers["text"] else saying.checked(answers.values.get("text", ""))
            )
        saying.check_length(text, limit)
        reworded = await _reword(call, table, passage, text)
        call.reply.saved = True
        outcome = await _redraw(call, table, reworded) if is_shown else _outcome(reworded)
        await _show(call, passage_id, outcome)

    hint = tr("Leave it blank to have only its pictures in the book.") if may_be_blank else ""
    box = Box("text", tr("What it should say"), passage.text, hint, "", limit, not may_be_blank, long=True)
    return Form(tr("Reword"), [box], save=save)


@routes.handler("story.follow_post")
async def follow_post(call: Call, passage_id: int, sure: bool = False) -> None:
    table, passage = await passages.reached(call, passage_id)
    if not passages.may_reword(call, passage):
        raise Refusal(_NOT_THEIRS)
    if passage.reworded and not sure:
        await call.reply.view(_asking_to_drop(call, table, passage))
        return
    if passage.reworded:
        message, authorship = (
            await passages.message_of(call, passage_id),
            await call.stories.authorship(table),
        )
        post = post_of(message, authorship.players)
        await call.stories.editing.follow_post(authorship, post, passage, call.interaction.id)
        call.reply.saved = True
    await _show(call, passage_id, tr("The story has your post's own words, and follows its edits."))


def _asking_to_drop(call: Call, table: Table[Any], passage: Passage) -> Screen:
    buttons = [
        Button(tr("Delete the rewording"), to("story.follow_post", table, passage.id, True), DANGER),
        Button(trc("passage", "Keep it"), to("story.passage", table, passage.id)),
    ]
    question = tr("Go back to the words of your post? This rewording would be deleted for good.")
    return Screen(question, passages.card_of(call, table, passage), [buttons])


async def _show(call: Call, passage_id: int, news: str) -> None:
    table, passage = await passages.reached(call, passage_id)
    await call.reply.view(passages.screen_of(call, await call.stories.authorship(table), passage, news))


def _changes_the_channel(call: Call, table: Table[Any], passage: Passage) -> bool:
    """A `/say` is redrawn, and a panel can show narration. That is only for someone who could post there."""
    may_post = table.channel_id == call.actor.channel_id and not is_muted(call.interaction)
    is_paused_for_good = table.ended and table.paused
    is_drawn = passage.in_move or (passage.source == "said" and passage.place == "channel")
    return is_drawn and may_post and not is_paused_for_good


async def _reword(call: Call, table: Table[Any], passage: Passage, text: str) -> Passage:
    is_present, moment = await sees_channel(call, table), call.interaction.id
    if not is_present:  # Words that were dated now would be too new for their own writer's book.
        moment = min((await caller_view(call, table)).until, await call.stories.presence.newest(table))
    on_panel = is_present and (table.ended or not table.paused)
    return await call.stories.editing.reword(table, passage, text, moment, on_panel=on_panel)


async def _redraw(call: Call, table: Table[Any], passage: Passage) -> str:
    if passage.in_move:
        return _outcome(passage)
    known = (await call.stories.authorship(table)).without_undone_character(passage)
    parts = await messages.parts_of(call, table, known, passage.text)
    return _REDRAWN[await messages.redraw(call, passage, parts)]()


def _outcome(passage: Passage) -> str:
    if passage.place not in ("channel", "move"):
        return tr("It is reworded.")
    return _POST_STAYS() if passage.reworded else passages.ONLY_IN_STORY()
