"""The story for a book, a recap or an export: gathered first, and only as much as its reader may have."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.cogs.story import words
from bot.cogs.story.gathering import Gathered, authorship_of, gather
from bot.cogs.table.access import caller_view
from bot.engine.erasure import NAMELESS
from bot.engine.story.archive import Archive, read_passage
from bot.engine.story.authorship import Authorship
from bot.engine.story.packed import Packed
from bot.engine.story.passage import Passage
from bot.engine.story.story import Story, story_from
from bot.engine.table import Table
from bot.engine.view import View
from bot.store.queries.portraits import Portrait
from bot.ui.incoming.call import Call
from bot.ui.jobs import Job
from bot.ui.message.text import bold, listed


async def bring_up_to_date(call: Call, table: Table[Any], job: Job) -> list[str]:
    """Says what is missing, in sentences of Markdown."""
    view, authorship = await caller_view(call, table), await authorship_of(call, table)
    return _missing(view, authorship, await _gather_for(call, view, authorship, job))


async def whole_story(call: Call, table: Table[Any], job: Job) -> Story:
    view, authorship = await caller_view(call, table), await authorship_of(call, table)
    gathered, stored = await _gather_for(call, view, authorship, job), Packed()
    if view.has_held_seat:
        async for batch in Archive(call.engine.database).passages(table.id):
            stored.extend(_within_sight(view, authorship, batch))
    moments = _within_sight(view, authorship, _moments(authorship))
    story = await asyncio.to_thread(story_from, stored, moments)
    portraits = {portrait.character: portrait.image for portrait in await portraits_for(call, view)}
    return _for_reader(call, view, authorship, gathered, replace(story, portraits=portraits))


async def recent_story(call: Call, table: Table[Any], most: int = 12) -> Story:
    """The last passages. Any that were not just checked against the channel may have been deleted there."""
    view, authorship = await caller_view(call, table), await authorship_of(call, table)
    gathered, rows = Gathered(), []
    if view.has_held_seat and not view.is_cut_short:
        gathered = await gather(call, authorship, enough=most)
        rows = await Archive(call.engine.database).rows.latest(table.id, 2 * most)
    stored = [read_passage(row) for row in rows if row.id >= gathered.since]
    oldest = stored[0].id if len(stored) == 2 * most else gathered.since
    moments = [moment for moment in _moments(authorship) if moment.id >= oldest]
    story = story_from(_within_sight(view, authorship, stored), _within_sight(view, authorship, moments))
    last = Packed(list(story.passages)[-most:])
    return _for_reader(call, view, authorship, gathered, replace(story, passages=last))


async def portraits_for(call: Call, view: View) -> list[Portrait]:
    """Of the characters that have been on stage. A lead seat has those that wait offstage too."""
    if view.is_cut_short:
        return []
    portraits = await Archive(call.engine.database).portraits.at(view.table.id)
    if not portraits or view.seat in view.table.rules.lead_seats:
        return portraits
    known = (await authorship_of(call, view.table)).characters
    return [portrait for portrait in portraits if portrait.character in known]


async def _gather_for(call: Call, view: View, authorship: Authorship, job: Job) -> Gathered:
    if not view.has_held_seat or view.is_cut_short:
        return Gathered()
    doing, job.doing, job.share = job.doing, words.READING, None
    gathered = await gather(call, authorship, job)
    job.doing = doing
    return gathered


def _moments(authorship: Authorship) -> list[Passage]:
    """They are moves, so a no cannot delete them. It does keep them out of the story."""
    return [
        each for each in authorship.timeline.moments if authorship.answer_of(each.author_id or 0) is not False
    ]


def _within_sight(view: View, authorship: Authorship, passages: Iterable[Passage]) -> list[Passage]:
    seen = (p for p in passages if not (view.is_cut_short and p.after >= view.table.version))
    return [authorship.as_known(passage) for passage in seen if passage.author_id or passage.name != NAMELESS]


def _for_reader(call: Call, view: View, authorship: Authorship, gathered: Gathered, story: Story) -> Story:
    unanswered = view.has_held_seat and authorship.answer_of(call.actor.user_id) is None
    askable = unanswered and gathered.obstacle not in words.LASTING
    missing = _missing(view, authorship, gathered)
    return replace(story, missing=missing, unanswered=askable, has_said_no=authorship.has_said_no)


def _missing(view: View, authorship: Authorship, gathered: Gathered) -> list[str]:
    if not view.has_held_seat:
        return [words.ONLOOKER]
    others = [bold(name) for user, name in authorship.players.items() if not authorship.answer_of(user)]
    if not others or view.is_cut_short or gathered.obstacle in words.LASTING:
        return gathered.missing
    return [*gathered.missing, words.NOT_AGREED.format(names=listed(others[:10]))]
