"""/table recap: "previously", from only what everyone may see, so that it can be posted as it is."""

from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from bot.cogs.story.consent import asking
from bot.cogs.story.gathering.on_demand import gather, notes_on
from bot.cogs.story.say.messages import reposted
from bot.cogs.table.access import caller_view
from bot.cogs.table.log.holders import tables_with_past_holders
from bot.engine.events import Entry, game_events, standing
from bot.engine.story.gathering.gatherer import Gathered
from bot.engine.story.passage import Passage
from bot.engine.story.story import Story
from bot.engine.table import Table
from bot.engine.view import View
from bot.engine.visibility import log_seen
from bot.games.protocol import Refusal
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.keepsake.teller import Teller
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Card, Field, Screen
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
_NEWS_ROOM = 900
_SITUATION_ROOM = 1000


@routes.handler("table.recap")
async def recap(call: Call) -> None:
    table = await call.table(ended=True)
    view = await caller_view(call, table)
    gathered, passages = await _latest(call, view)
    screen, notes = (
        await _recap(call, table, passages),
        await notes_on(call, view, gathered, _damaged(passages)),
    )
    may_post = not await _why_not_posted(call, table)
    post = [[Button(tr("Post it"), to("table.recap_post", table), emoji="📣")]] if may_post else []
    text = "\n".join([screen.text, *(f"-# {line}" for line in notes)])
    await call.reply.private(
        replace(screen, text=text, rows=[*post, *await asking.offer(call, view, gathered)])
    )


@routes.handler("table.recap_post")
async def post(call: Call) -> None:
    """Made afresh, since a passage may have been deleted while the private one stood."""
    table = await call.table(ended=True)
    if reason := await _why_not_posted(call, table):
        raise Refusal.of(reason)
    if call.from_private:
        await call.reply.update(Screen("📣 " + tr("The recap is in the channel.")))
    _, passages = await _latest(call, await caller_view(call, table))
    screen = await _recap(call, table, passages)
    signed = f"{screen.text}\n-# " + tr("Posted by {name}.", name=plain(call.actor.name))
    await call.reply.public(replace(screen, text=signed))


async def _why_not_posted(call: Call, table: Table[Any]) -> str:
    if not (await caller_view(call, table)).has_held_seat:
        return tr("Only those who have held a seat can post a recap.")
    return (
        tr("The game is paused, so nothing of its story is posted until it goes on.") if table.paused else ""
    )


async def _latest(call: Call, view: View) -> tuple[Gathered, list[Passage]]:
    """After a gap in the connection, those that it is about to show are checked against the channel."""
    if not view.has_held_seat:
        return Gathered(), []
    table, stories = view.table, call.stories
    stored = await stories.reader.latest(view, 2 * _MOST_PASSAGES)
    unsure = _damaged(stored) if stories.gatherer.is_in_sync(table) else stored
    stories.gatherer.read_again(table.id, [each.id for each in unsure if each.place == "channel"])
    return await gather(call, table, "quick"), await stories.reader.latest(view, _MOST_PASSAGES)


def _damaged(passages: Sequence[Passage]) -> list[Passage]:
    return [passage for passage in passages if passage.damaged]


async def _recap(call: Call, table: Table[Any], passages: Sequence[Passage]) -> Screen:
    presenter = call.presenter(table)
    teller = presenter.teller(table, Story())
    entries = log_seen(table, standing(await _latest_moves(call, table)), None, told=())
    for entry in reversed(entries):
        teller.look_back(entry)
    fields = await _news(call, presenter, teller, _last_chapter(presenter, entries))
    fields += [_passage(presenter, teller, each) for each in passages if not each.damaged]
    panel, situation = presenter.panel(teller.table), clip("\n".join(teller.situation()), _SITUATION_ROOM)
    title = tr("Previously, in {title}", title=plain(teller.cover().title))
    card = Card(title, situation, fields, colour=panel.card.colour)
    return Screen("📖 " + tr("A recap.") + f" {panel.gist}", card)


async def _latest_moves(call: Call, table: Table[Any]) -> list[Entry]:
    async with aclosing(call.engine.log_batches(table, last=table.version, newest_first=True)) as log:
        batches = [await anext(log, []) for _ in range(_MOST_BATCHES)]
    return [entry for batch in batches for entry in batch][::-1]


def _last_chapter(presenter: Presenter, entries: Sequence[Entry]) -> Sequence[Entry]:
    for start in reversed(range(len(entries) - _UNDER_WAY)):
        if any(map(presenter.heading, game_events([entries[start]]))):
            return entries[start:]
    return entries


async def _news(call: Call, presenter: Presenter, teller: Teller, entries: Sequence[Entry]) -> list[Field]:
    """The latest, as many as fit. An event's first line is its news, and the rest is detail."""
    lines: list[str] = []
    then = await tables_with_past_holders(call.stories, presenter, teller.table, entries)
    news = [(then[e.version], event) for e in entries for event in game_events([e]) if teller.is_news(event)]
    for table, event in reversed(news):
        line = clip(presenter.tell(table, event).partition("\n")[0], _NEWS_ROOM // 3)
        if len("\n".join([line, *lines])) > _NEWS_ROOM:
            break
        lines.insert(0, line)
    return [Field(tr("What changed"), "\n".join(lines))] if lines else []


def _passage(presenter: Presenter, teller: Teller, passage: Passage) -> Field:
    """A field each, so that markup which one leaves open cannot run into the next."""
    text = plain(passage.text) if passage.in_move else reposted(passage.text)  # As the channel showed it.
    shown, table = clip(text, _PASSAGE_SHOWN), teller.table
    if shown != text and passage.place == "channel":
        label = tr("Read the rest")
        shown = f"{shown}\n[{label}]({link(table.guild_id, table.channel_id, passage.id)})"
    heading = presenter.story.caption(table, passage.topic) or teller.speaker(passage).name
    return Field(f"💬 {plain(heading)}", shown)
