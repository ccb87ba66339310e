"""The pause, Lines, Veils and the Rating. A reply shows who caused it, so these are announced apart."""

import asyncio
from dataclasses import replace
from typing import Any

from bot.cogs.table.access import is_in_server
from bot.cogs.table.safety.announcements import announce
from bot.engine import moves
from bot.engine.change import Change
from bot.engine.play.effect import seated
from bot.engine.play.safety import pause as try_pause
from bot.engine.play.safety import resume as try_resume
from bot.engine.table import Actor, Table
from bot.games.protocol import Rating
from bot.language import Text, tr, trc, trn
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.address import to, to_move
from bot.ui.message.forms import Box, Form, Note
from bot.ui.message.paging import paged
from bot.ui.message.screen import PRIMARY, Button, Card, Field, Menu, Row, Screen
from bot.ui.message.text import plain
from bot.ui.outgoing.access import NOT_IN_THREAD, can_send, is_outside_thread

routes = Routes()

_NAME_WILL_SHOW = Text(
    "I can only post here by replying to you, so **your name will show** on the announcement."
)
_ANNOUNCED_LATER = Text(
    "That holds, but I cannot announce it just now. I will as soon as the game's channel takes my messages, "
    "with no name. If you bring the panel down yourself, your name shows on it."
)
_UNANNOUNCED = Text(
    "That holds, but I could not announce it. The others find out at their next move. "
    "If you bring the panel down yourself, your name shows on it."
)
_HEADINGS = {"line": Text("Lines: kept out of the story"), "veil": Text("Veils: may happen, but off screen")}


async def pause_or_resume(call: Call) -> None:
    await (resume if (await call.table()).paused else pause)(call)


@routes.handler("table.pause")
async def pause(call: Call, warned: bool = False) -> None:
    table = await call.table()
    try_pause(table, call.actor, moves.Pause())
    if not warned and not can_send(call.interaction):
        await _warn(call, Button(tr("Pause anyway"), to("table.pause", table, True), PRIMARY))
        return
    done = Screen(tr("Paused. When you are ready, press Resume or use `/table pause` again."))
    await _announce(call, await call.play(table.id, moves.Pause()), done, warned)


@routes.handler("table.resume")
async def resume(call: Call, warned: bool = False) -> None:
    table = await call.table()
    try_resume(table, call.actor, moves.Resume())
    if not warned and not can_send(call.interaction):
        await _warn(call, Button(tr("Resume anyway"), to("table.resume", table, True), PRIMARY))
        return
    await _announce(call, await call.play(table.id, moves.Resume()), Screen(tr("Resumed.")), warned)


@routes.handler("table.safety")
async def show(call: Call, page: int | None = None) -> None:
    table = await call.table(ended=True)
    await (call.reply.private if page is None else call.reply.view)(_screen(call, table, page or 0))


@routes.form("table.limits")
def limits_form(table: Table[Any], actor: Actor, warned: bool = False) -> Form:
    seated(table, actor)
    boxes = [
        Box(
            f"{sort}s",
            heading(),
            hint=tr("One a line. No reason is needed."),
            limit=limits.FORM_TEXT,
            required=False,
            long=True,
        )
        for sort, heading in _HEADINGS.items()
    ]
    return Form(
        tr("Add Lines and Veils"),
        [Note(_NAME_WILL_SHOW() if warned else _anonymity(table)), *boxes],
        lambda answers: moves.AddLimits(answers.lines("lines"), answers.lines("veils")),
        of_table=True,
        then=lambda call, change: _announce(
            call, change, _screen(call, change.table, 0, tr("Added.")), warned
        ),
    )


async def _warn(call: Call, go_on: Button) -> None:
    remedy = f"\n{NOT_IN_THREAD}" if is_outside_thread(call.interaction) else ""
    unchanged = tr("Nothing has changed yet.")
    await call.reply.private(Screen(f"{_NAME_WILL_SHOW} {unchanged}{remedy}", rows=[[go_on]]))


async def _announce(call: Call, change: Change[Any], done: Screen, warned: bool) -> None:
    """The permission to post may have gone while a form was open, and so after any warning."""
    if can_send(call.interaction):  # A pause does not wait for its private reply.
        reply = call.reply.view(replace(done, text=f"{done.text}\n-# {_anonymity(change.table)}"))
        _, announced = await asyncio.gather(reply, announce(call, change, at_once=True))
    else:
        await call.reply.view(done)
        announced = await announce(call, change, at_once=warned)
    if not announced:  # The usual advice after a failure, to use /table show, would give the name away.
        can_retry = is_in_server(call.services.client, change.table.guild_id)
        await call.reply.private(Screen(_ANNOUNCED_LATER() if can_retry else _UNANNOUNCED()))


def _anonymity(table: Table[Any]) -> str:
    unnamed = tr("Your name is not shown or logged.")
    return f"{unnamed} " + tr("With two players, that hides little.") if len(table.users) == 2 else unnamed


def _screen(call: Call, table: Table[Any], page: int, news: str = "") -> Screen:
    lines, veils = (sum(item.sort == sort for item in table.body.limits) for sort in _HEADINGS)
    counts = tr(
        "This table has {lines} and {veils}.",
        lines=trn("{n:,} Line", "{n:,} Lines", lines),
        veils=trn("{n:,} Veil", "{n:,} Veils", veils),
    )
    text = f"{news} {counts}".lstrip()
    playing = call.actor.user_id in table.users and not table.ended
    screen = Screen(text, _card(table), rows=_controls(call, table) if playing else [])
    return paged(screen, page, lambda number: to("table.safety", table, number))


def _card(table: Table[Any]) -> Card:
    fields = [
        Field(
            heading(),
            "\n".join(f"• {plain(item.text)}" for item in table.body.limits if item.sort == sort)
            or tr("None yet."),
        )
        for sort, heading in _HEADINGS.items()
    ]
    rating = table.body.rating
    text = tr("The Rating is **{rating}**.", rating=rating) if rating else tr("No Rating is set.")
    footer = tr("Any player adds one alone. Removing one, or changing the Rating, takes everyone.")
    return Card("🛡️ " + tr("Lines and Veils"), text, fields, footer)


def _controls(call: Call, table: Table[Any]) -> list[Row]:
    add = Button(tr("Add a Line or Veil"), to("table.limits", table, not can_send(call.interaction)), PRIMARY)
    sorts = {"line": trc("safety", "Line"), "veil": trc("safety", "Veil")}
    removals = [
        Button(item.text, to_move(table, moves.RemoveLimit(item.number)), hint=sorts[item.sort])
        for item in table.body.limits
    ]
    ratings = [
        Button(tr("Rated {rating}", rating=rating), to_move(table, moves.SetRating(rating)))
        for rating in Rating
        if rating != table.body.rating and (call.actor.age_restricted or not rating.adult)
    ]
    starts = range(0, len(removals), limits.OPTIONS)
    return [
        [add],
        *(Menu(tr("Propose removing one…"), removals[start : start + limits.OPTIONS]) for start in starts),
        Menu(tr("Propose a Rating…"), ratings),
    ]
