"""Sending a game's story as a book."""

import asyncio
from typing import Any

from bot.cogs.story import consent
from bot.cogs.story.reading import whole_story
from bot.cogs.table.access import CUT_SHORT, caller_view
from bot.cogs.table.files import file_stem, room
from bot.engine.table import Table
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.jobs import large_job
from bot.ui.keepsake.epub import epub
from bot.ui.keepsake.page import MOST_BYTES, web_page
from bot.ui.keepsake.streaming import typeset
from bot.ui.keepsake.typesetting import Typesetter
from bot.ui.keepsake.volume import Volume
from bot.ui.message.screen import Download, Screen
from bot.ui.panel.house_rules import in_force

routes = Routes()

_MAKING = "I am making the book."
_WHOLE = "📖 The story."
_SO_FAR = "📖 The story so far."
_VOLUME = "📖 Volume {number}. The next is on its way."
_LAST_VOLUME = "📖 Volume {number}, the last."
_FORMATS = "Open the page in a browser, to read or print. The EPUB is the same book, for an e-reader."


@routes.handler("table.keepsake")
async def keepsake(call: Call) -> None:
    await send_keepsake(call, await call.table(ended=True))


async def send_keepsake(call: Call, table: Table[Any]) -> None:
    """Every volume but the last is sent within the job's turn, so that only one is in memory."""
    view, presenter = await caller_view(call, table), call.presenter(table)
    async with large_job(call, _MAKING) as job:
        story = await whole_story(call, table, job)
        teller = presenter.teller(view.table, story)
        house_rules = in_force(presenter.house_rules(teller.table))
        typesetter = Typesetter(teller, house_rules, min(room(call), MOST_BYTES))
        async for volume in typeset(call.engine, view.table, typesetter, job.progress):
            files = await asyncio.to_thread(_files, volume)
            if not volume.last:
                await call.reply.private(Screen(_VOLUME.format(number=volume.number), downloads=files))
    first = (
        _LAST_VOLUME.format(number=volume.number) if volume.label else _WHOLE if view.table.ended else _SO_FAR
    )
    lines = [f"{first} {_FORMATS}", *([CUT_SHORT] if view.is_cut_short else []), *story.missing]
    offer = consent.offer(table, story) if table.channel_id == call.actor.channel_id else []
    await call.reply.private(Screen("\n".join(lines), rows=offer, downloads=files))


def _files(volume: Volume) -> list[Download]:
    stem = file_stem(volume.edition.table) + (f"-volume-{volume.number}" if volume.label else "")
    return [Download(f"{stem}.html", web_page(volume)), Download(f"{stem}.epub", epub(volume))]
