"""Bringing a story up to date for someone who is waiting, and saying what it lacks."""

from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import asynccontextmanager
from typing import Any

from bot.cogs.story import words
from bot.cogs.story.gathering.history import VOICE_CHANNELS, has_message_content
from bot.engine.story.gathering.gatherer import Depth, Gathered
from bot.engine.story.gathering.history import Obstacle
from bot.engine.story.passage import Passage
from bot.engine.story.service.editing import FULL
from bot.engine.table import Table
from bot.engine.view import View, has_held_seat
from bot.language import Text, tr
from bot.ui.incoming.admission import RepeatsWaitingJob
from bot.ui.incoming.call import Call, now
from bot.ui.jobs import Job, large_job, place_in_line, showing_progress
from bot.ui.message.text import bold
from bot.ui.outgoing.access import is_outside_thread
from bot.ui.outgoing.channel import link

_MOST_NAMED = 10
_DAMAGED_NAMED = 3
_FORWARDS_LINKED = 3
_TO_READ_A_THREAD = Text(
    "I need View Channel and Read Message History there, and a mention to be let into a private one."
)


def _evident_obstacle(call: Call, table: Table[Any]) -> Obstacle | None:
    """What can be told without asking Discord. A thread has the permissions of its channel."""
    if table.guild_id is None:
        return Obstacle.DM
    if call.services.client.get_guild(table.guild_id) is None:
        return Obstacle.NOT_ADDED
    if table.channel_id != call.interaction.channel_id:
        return None
    allowed = call.interaction.app_permissions
    if isinstance(call.interaction.channel, VOICE_CHANNELS) and not allowed.connect:
        return Obstacle.VOICE_PERMISSION
    if not (allowed.view_channel and allowed.read_message_history):
        return Obstacle.PERMISSION
    return Obstacle.OUTSIDE_THREAD if is_outside_thread(call.interaction) else None


async def obstacle_at(call: Call, table: Table[Any]) -> Obstacle | None:
    """Why chat cannot be kept, as far as can be told without reading any."""
    if obstacle := _evident_obstacle(call, table):
        return obstacle
    return None if await has_message_content(call.services.client) else Obstacle.CONTENT


async def gather(call: Call, table: Table[Any], depth: Depth) -> Gathered:
    """A quick one does not wait for a reading that is under way."""
    gatherer = call.stories.gatherer
    if obstacle := _evident_obstacle(call, table):
        gatherer.note_gap(table.guild_id)
        await gatherer.flush([table.channel_id])
        return Gathered(obstacle)
    if depth == "quick" and gatherer.is_reading(table.id):
        return Gathered()
    async with showing_progress(call, Job(tr("I am reading the channel."), started=True)) as job:

        def progress(messages: int) -> None:
            job.doing = tr("I am reading the channel. Messages so far: {messages:,}.", messages=messages)

        return await gatherer.read(table, now(), depth, progress)


@asynccontextmanager
async def job_on_story(
    call: Call, table: Table[Any], doing: str
) -> AsyncIterator[tuple[Job, Gathered, Sequence[Passage]]]:
    """A large job that begins once all is read. It also gives the damaged passages that remain."""
    is_player = await has_held_seat(call.engine, table, call.actor.user_id)
    gathered, request = Gathered(), (doing, table.id)
    if is_player:
        gathered = await _gather_for_job(call, table, request)
    for may_mend in (gathered.has_read, False):
        async with large_job(call, doing, request) as job:
            damaged = await call.stories.reader.damaged(table) if is_player else []
            in_channel = [each for each in damaged if each.place == "channel"]
            if not (may_mend and in_channel):
                yield job, gathered, damaged
                return
        call.stories.gatherer.read_again(table.id, in_channel)
        gathered = await gather(call, table, "new")


async def _gather_for_job(call: Call, table: Table[Any], request: Hashable) -> Gathered:
    try:
        with place_in_line(call, request):
            return await gather(call, table, "sure")
    except RepeatsWaitingJob:
        await gather(call, table, "quick")  # What was posted between the two requests belongs in the result.
        raise


def gathering_notes(gathered: Gathered) -> list[str]:
    """In sentences of Markdown."""
    said = [words.CAUSES[gathered.obstacle]()] if gathered.obstacle else []
    if gathered.obstacle in (Obstacle.PERMISSION, Obstacle.VOICE_PERMISSION, Obstacle.CONTENT):
        said.append(tr("What I had gathered stays, but newer posts, edits and deletions are missing."))
    if gathered.obstacle in words.LASTING:
        said.append(words.INSTEAD())
    if unread := gathered.unread_threads:
        said.append(
            tr(
                "I could not read these side threads, so their newer posts, edits and deletions are missing: "
                "{threads}.",
                threads=[f"<#{id_}>" for id_ in unread][:_MOST_NAMED],
            )
        )
        is_too_adult = Obstacle.RESTRICTED in unread.values()
        said.append(words.CAUSES[Obstacle.RESTRICTED]() if is_too_adult else _TO_READ_A_THREAD())
    if gathered.unclaimed:
        said.append(
            tr(
                "Posts under these names are not kept, as I cannot tell whose they are: {names}. If one is "
                "yours, choose **Edit the story** in the Apps menu of one of its messages.",
                names=list(map(bold, gathered.unclaimed)),
            )
        )
    if gathered.forwards:
        links = " ".join(link(*each) for each in gathered.forwards[:_FORWARDS_LINKED])
        said.append(
            tr(
                "Forwarded messages that are not in the story, as Discord does not say who wrote them: "
                "{messages:,}. If you forwarded your own words, choose **Keep this moment** in that "
                "message's Apps menu. The newest: {links}",
                messages=len(gathered.forwards),
                links=links,
            )
        )
    return said


async def notes_on(call: Call, view: View, gathered: Gathered, damaged: Sequence[Passage] = ()) -> list[str]:
    """What a reader should know of the story that they are given."""
    if not view.has_held_seat:
        return [tr("What the players wrote goes only to those who have held a seat.")]
    authorship, counts = (
        await call.stories.authorship(view.table),
        await call.stories.reader.counts(view.table, call.actor.user_id, view.until),
    )
    said = [] if view.is_cut_short else gathering_notes(gathered)
    cleared = sum(each.number for each in counts if each.place == "cleared")
    if cleared and gathered.obstacle is not Obstacle.CHANNEL_GONE:
        said.append(
            tr(
                "Passages that the channel no longer has: {passages:,}. They stay in the story, and their "
                "writers can remove them with **My passages** in `/table story`.",
                passages=cleared,
            )
        )
    if await call.stories.reader.is_full(view.table):
        said.append(FULL())
    if lost := [each for each in damaged if view.may_read(each)]:
        said.append(
            tr(
                "Passages that are missing, being damaged in my storage and not in the channel: "
                "{passages:,}.",
                passages=len(lost),
            )
        )
        for each in lost[:_DAMAGED_NAMED]:
            name = bold(authorship.players.get(each.author_id or 0, tr("someone")))
            if each.in_move:
                said.append(tr("One is narration that {name} typed into a form.", name=name))
            else:
                said.append(tr("One is by {name}, from {date}.", name=name, date=f"<t:{each.at}:f>"))
    others = [bold(name) for user, name in authorship.players.items() if not authorship.answer_of(user)]
    if others and not (view.is_cut_short or gathered.obstacle in words.LASTING):
        said.append(
            tr(
                "I gather nothing from those who have not said yes in `/table story`: {names}.",
                names=others[:_MOST_NAMED],
            )
        )
    return said
