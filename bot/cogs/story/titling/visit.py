"""A book's details as one caller finds them, and which of them they may change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.cogs.table.access import caller_view, check_readable, is_deleted, own_table
from bot.engine.story.book_details import LONGEST, BookDetails
from bot.engine.story.service.details import Detail, DetailKey
from bot.engine.table import Table
from bot.engine.view import View
from bot.games.protocol import Refusal
from bot.games.text import Written
from bot.language import Either, tr
from bot.ui.incoming.call import Call


@dataclass(frozen=True)
class Visit:
    call: Call
    table: Table[Any]
    view: View
    seen: Sequence[Detail]
    obstacle: str
    """Why they may set only their pen name. It is blank for a lead who may set everything."""

    @cached_property
    def details(self) -> BookDetails:
        return BookDetails.of(self.seen)

    async def save(self, typed: Mapping[DetailKey, str | None]) -> None:
        """`None` leaves a detail as it is, and a blank restores its default."""
        call = self.call
        new = [
            Detail(kind, number, call.actor.user_id, checked, call.interaction.id)
            for (kind, number), text in typed.items()
            if text is not None
            for checked in [Written(LONGEST[kind], lines=kind == "dedication").check(text)]
        ]
        if new:
            await call.stories.details.change(self.table, self.seen, new)
            call.reply.saved = True


async def visit_by_writer(call: Call) -> Visit:
    table = await own_table(call)
    view = await caller_view(call, table)
    if not view.has_held_seat:
        raise Refusal("Title and cover is for those who have held a seat in this game.")
    await check_readable(call, table)
    if table.channel_id != call.actor.channel_id:
        await call.stories.presence.note_use(table, call.actor.at)
    return Visit(
        call, table, view, await call.stories.details.seen_by(view), await _obstacle(call, table, view)
    )


async def visit_by_lead(call: Call) -> Visit:
    visit = await visit_by_writer(call)
    if visit.obstacle:
        raise Refusal.of(visit.obstacle)
    return visit


async def _obstacle(call: Call, table: Table[Any], view: View) -> str:
    """A lead who has been shut out must not write in the others' book. A deleted channel shuts nobody out."""
    if not table.is_lead(call.actor.user_id):
        if leads := Either(table.lead_names):
            return tr("Only {names} can change the title, the cover and the chapters' names.", names=leads)
        return tr("Only whoever leads the game can change the title, the cover and the chapters' names.")
    if view.sees_channel:
        return ""
    if not view.is_cut_short and await is_deleted(call.services.client, table.guild_id, table.channel_id):
        return ""
    return tr(
        "I cannot confirm that you can see the game's channel, so from here you can change only your pen "
        "name. The rest is changed from that channel."
    )
