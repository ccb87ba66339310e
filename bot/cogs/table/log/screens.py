"""What the log's command and buttons show."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated, Any

from pydantic import Field

from bot.cogs.table.access import caller_view
from bot.cogs.table.log.pages import END, START, LogPage, LogPages, LogPosition
from bot.cogs.table.log.tally import Tally
from bot.engine.events import taken_back
from bot.engine.history import batches_seen, undone_among
from bot.engine.table import Table
from bot.engine.view import View
from bot.language import Text, tr, trc
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.jobs import large_job
from bot.ui.message import limits
from bot.ui.message.address import to
from bot.ui.message.paging import paged
from bot.ui.message.screen import Button, Card, Menu, Row, Screen

routes = Routes()

_Number = Annotated[int, Field(ge=0, le=END.version)]

_SHOWING = {
    (False, False): Text("This is the whole log."),
    (False, True): Text("This is the start of the log."),
    (True, True): Text("This is a page from the middle of the log."),
    (True, False): Text("This is the newest page of the log."),
}
"""By whether there are earlier and later pages."""


@routes.handler("table.log")
async def show(call: Call) -> None:
    await show_before(call, *END)


@routes.handler("table.log_from")
async def show_from(call: Call, version: _Number, part: _Number = 0) -> None:
    pages = await _pages(call)
    await _show(call, pages.view.table, await pages.starting_at(LogPosition(version, part)))


@routes.handler("table.log_before")
async def show_before(call: Call, version: _Number, part: _Number = 0) -> None:
    pages = await _pages(call)
    await _show(call, pages.view.table, await pages.ending_before(LogPosition(version, part)))


@routes.handler("table.log_index")
async def index(call: Call, last: _Number = END.version) -> None:
    view, options = await _view(call), list[Button]()
    table, others = view.table, [_back_to_log(view.table)]
    async with (
        large_job(call, tr("I am looking through the log."), str(call.address)),
        aclosing(_headings(call, view, last)) as found,
    ):
        async for version, heading in found:
            if len(options) == limits.OPTIONS:
                others.append(Button(trc("log", "Earlier"), to("table.log_index", table, version)))
                break
            options.append(Button(heading, to("table.log_from", table, version)))
    menu: list[Row] = [Menu(tr("Read from…"), options)] if options else []
    if options:
        text = tr("Choose where to read the log from. The newest is first.")
    else:
        text = tr("This game has no scenes to list yet.")
    await call.reply.view(Screen(f"📜 {text}", rows=[*menu, others]))


@routes.handler("table.tally")
async def tally(call: Call, page: int = 0) -> None:
    view = await _view(call)
    table, dice = view.table, Tally(call.presenter(view.table), view.table)
    async with large_job(call, tr("I am counting the dice."), str(call.address)) as job:
        async for batch in batches_seen(call.engine, view, job.progress):
            dice.add(batch)
    screen = Screen(card=dice.card(), rows=[[_back_to_log(table)]])
    await call.reply.view(paged(screen, page, lambda number: to("table.tally", table, number)))


async def _view(call: Call) -> View:
    """The log is read only in its game's own channel, so this is never cut short."""
    return await caller_view(call, await call.table(ended=True))


async def _pages(call: Call) -> LogPages:
    view = await _view(call)
    return LogPages(call.engine, call.stories, call.presenter(view.table), view)


async def _show(call: Call, table: Table[Any], page: LogPage) -> None:
    text, rows = page.text, list[Row]()
    if table.ended and not page.later:
        text += "\n\n" + tr("Seed of the dice: `{seed}`", seed=table.body.seed)
        text += "\n-# " + tr("`tableside verify` checks every die in an export against it.")
    buttons = [Button(tr("Dice against chance"), to("table.tally", table), emoji="🎲")]
    if page.earlier or page.later:
        back = Button(
            tr("◀ Back"), to("table.log_before", table, *page.earlier or START), disabled=not page.earlier
        )
        more = Button(tr("More ▶"), to("table.log_from", table, *page.later or END), disabled=not page.later)
        start = Button(trc("log", "Start"), to("table.log_from", table, *START), disabled=not page.earlier)
        latest = Button(trc("log", "Latest"), to("table.log", table), disabled=not page.later)
        rows.append([start, back, more, latest])
        buttons.insert(0, Button(trc("log", "Index"), to("table.log_index", table), emoji="🔖"))
    showing = _SHOWING[bool(page.earlier), bool(page.later)]
    await call.reply.view(Screen(showing(), Card("📜 " + tr("The log"), text), rows=[*rows, buttons]))


async def _headings(call: Call, view: View, last: int) -> AsyncGenerator[tuple[int, str], None]:
    """Of the moves that stand, newest first from version `last`."""
    table, presenter = view.table, call.presenter(view.table)
    undone = await undone_among(call.engine, table, last, last)
    async for batch in call.engine.log_batches(table, last=min(last, table.version), newest_first=True):
        for entry in batch:
            undone |= taken_back(entry)
            if entry.version not in undone and any(map(presenter.heading, entry.events)):
                seen = (event for shown in view.seen([entry], ()) for event in shown.events)
                if heading := next(filter(None, map(presenter.heading, seen)), ""):
                    yield entry.version, heading


def _back_to_log(table: Table[Any]) -> Button:
    return Button(tr("The log"), to("table.log", table), emoji="📜")
