"""/table recap: "previously", from only what everyone may see, so that it can be posted as it is."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing
from typing import Any

from bot.cogs.story.consent import asking
from bot.cogs.story.gathering.on_demand import gather, notes_on
from bot.cogs.story.say.messages import reposted
from bot.cogs.table.access import caller_view
from bot.cogs.table.log.holders import tables_with_past_holders
from bot.engine.events import Entry, game_events, standing
from bot.engine.story.book_details import BookDetails
from bot.engine.story.gathering.gatherer import Gathered
from bot.engine.story.passage import Passage
from bot.engine.story.story import Story
from bot.engine.table import Table
from bot.engine.view import View
from bot.engine.visibility import log_seen
from bot.games.protocol import Refusal, Tagged
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.keepsake.news import News, RecentMoves
from bot.ui.keepsake.teller import Teller
from bot.ui.message.address import to
from bot.ui.message.paging import messages
from bot.ui.message.screen import Button, Card, Field, Row, Screen
from bot.ui.message.text import clip, plain
from bot.ui.outgoing.channel import link
from bot.ui.panel.presenter import Presenter

routes = Routes()

_MOST_BATCHES = 3
"""Of the log. That is 300 moves, unless they are very large."""
_UNDER_WAY = 5
"""Moves. A chapter with fewer has barely begun, so the one before it is recalled too."""
_MOST_PASSAGES = 5
_PASSAGE_SHOWN = 450
_LINE_SHOWN = 300
_SITUATION_ROOM = 1000
_SHARES = (1, 0.85, 0.7, 0.55, 0.4, 0.3, 0.2, 0.1)
"""Of the room that each part would like."""


@routes.handler("table.recap")
async def recap(call: Call) -> None:
    table = await call.table(ended=True)
    view = await caller_view(call, table)
    gathered, passages = await _latest(call, view)
    notes = await notes_on(call, view, gathered, _damaged(passages))
    may_post = not await _why_not_posted(call, table)
    post = [[Button(tr("Post it"), to("table.recap_post", table), emoji="📣")]] if may_post else []
    rows = [*post, *await asking.offer(call, view, gathered)]
    await call.reply.private(await _recap(call, table, passages, notes, rows))


@routes.handler("table.recap_post")
async def post(call: Call) -> None:
    """Made afresh, since a passage may have been deleted while the private one stood."""
    table = await call.table(ended=True)
    if reason := await _why_not_posted(call, table):
        raise Refusal.of(reason)
    if call.from_private:
        await call.reply.update(Screen("📣 " + tr("The recap is in the channel.")))
    _, passages = await _latest(call, await caller_view(call, table))
    signature = tr("Posted by {name}.", name=plain(call.actor.name))
    await call.reply.public(await _recap(call, table, passages, [signature]))


async def _why_not_posted(call: Call, table: Table[Any]) -> str:
    if not (await caller_view(call, table)).has_held_seat:
        return tr("Only those who have held a seat can post a recap.")
    if (thread := call.thread_delivery(table)) and not thread.is_under_home:
        return tr("Other people may read this place, so a recap is posted only in the game's own channel.")
    return (
        tr("The game is paused, so nothing of its story is posted until it goes on.") if table.paused else ""
    )


async def _latest(call: Call, view: View) -> tuple[Gathered, list[Passage]]:
    """After a gap in the connection, those that it is about to show are checked against the channel."""
    if not view.has_held_seat:
        return Gathered(), []
    table, stories = view.table, call.stories
    stored = await stories.reader.latest(view, 2 * _MOST_PASSAGES)
    unsure = (each for each in stored if each.damaged or not stories.gatherer.is_in_sync(table, each.thread))
    stories.gatherer.read_again(table.id, [each for each in unsure if each.place == "channel"])
    return await gather(call, table, "quick"), await stories.reader.latest(view, _MOST_PASSAGES)


def _damaged(passages: Sequence[Passage]) -> list[Passage]:
    return [passage for passage in passages if passage.damaged]


async def _recap(
    call: Call, table: Table[Any], passages: Sequence[Passage], notes: Sequence[str], rows: Sequence[Row] = ()
) -> Screen:
    """Every part of it is shortened alike, until the whole is one message."""
    presenter = call.presenter(table)
    details = await call.stories.details.seen_by(await caller_view(call, table))
    teller = presenter.teller(table, Story(details=BookDetails(threads=BookDetails.of(details).threads)))
    news, panel = await _news(call, table, teller), presenter.panel(teller.table)
    text = "\n".join(["📖 " + tr("A recap.") + f" {panel.gist}", *(f"-# {line}" for line in notes)])
    title = tr("Previously, in {title}", title=plain(teller.cover().title))
    for share in _SHARES:
        fields = [field for part in news for field in part.fields(share)]
        fields += [_passage(presenter, teller, each, share) for each in passages if not each.damaged]
        situation = clip("\n".join(teller.situation()), int(_SITUATION_ROOM * share))
        screen = Screen(text, Card(title, situation, fields, colour=panel.card.colour), rows)
        if len(messages(screen)) == 1:
            break
    return screen


async def _news(call: Call, table: Table[Any], teller: Teller) -> list[News]:
    presenter = call.presenter(table)
    entries = log_seen(table, standing(await _latest_moves(call, table)), None, told=())
    then = await tables_with_past_holders(call.stories, presenter, teller.table, entries)

    def line(entry: Entry, event: Tagged) -> str:
        return clip(presenter.tell(then[entry.version], event).partition("\n")[0], _LINE_SHOWN)

    def tell() -> list[News]:
        for entry in reversed(entries):
            teller.look_back(entry)
        return list(teller.news(RecentMoves(entries, _last_chapter(presenter, entries), line)))

    return await asyncio.to_thread(tell)


async def _latest_moves(call: Call, table: Table[Any]) -> list[Entry]:
    async with aclosing(call.engine.log_batches(table, last=table.version, newest_first=True)) as log:
        batches = [await anext(log, []) for _ in range(_MOST_BATCHES)]
    return [entry for batch in batches for entry in batch][::-1]


def _last_chapter(presenter: Presenter, entries: Sequence[Entry]) -> Sequence[Entry]:
    for start in reversed(range(len(entries) - _UNDER_WAY)):
        if any(map(presenter.heading, game_events([entries[start]]))):
            return entries[start:]
    return entries


def _passage(presenter: Presenter, teller: Teller, passage: Passage, share: float) -> Field:
    """A field each, so that markup which one leaves open cannot run into the next."""
    text = plain(passage.text) if passage.in_move else reposted(passage.text)  # As the channel showed it.
    shown, table = clip(text, int(_PASSAGE_SHOWN * share)), teller.table
    if shown != text and passage.place == "channel":
        label = tr("Read the rest")
        shown = f"{shown}\n[{label}]({link(table.guild_id, passage.thread or table.channel_id, passage.id)})"
    heading = presenter.story.caption(table, passage.topic) or teller.speaker(passage).name
    place = teller.story.details.threads.get(passage.thread or 0)
    return Field(f"💬 {plain(heading)}" + (f" · 🧵 {plain(place)}" if place else ""), shown)
