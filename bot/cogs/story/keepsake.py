"""Sending a game's story as a book."""

import asyncio
from typing import Any

from bot.cogs.story.consent import asking
from bot.cogs.story.gathering.on_demand import job_on_story, notes_on
from bot.cogs.story.proofreading import under_the_book
from bot.cogs.table.access import CUT_SHORT, view_after_waiting
from bot.cogs.table.data.files import file_stem, upload_limit
from bot.engine.story.story import Story
from bot.engine.table import Table
from bot.language import current, speaking, tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.jobs import hand_over
from bot.ui.keepsake.epub import epub
from bot.ui.keepsake.streaming import typeset
from bot.ui.keepsake.typesetting import Typesetter
from bot.ui.keepsake.volume import Volume
from bot.ui.keepsake.web_page import MOST_BYTES, web_page
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Download, Screen
from bot.ui.panel.house_rules import in_force

routes = Routes()


@routes.handler("table.keepsake")
async def keepsake(call: Call) -> None:
    await send_keepsake(call, await call.table(ended=True))


async def send_keepsake(call: Call, table: Table[Any]) -> None:
    """Every volume but the last is sent within the job's turn, so that only one is in memory."""
    again = Button(tr("Keepsake"), to("table.download", None, table.id, "keepsake"))
    presenter, language_of_reply = call.presenter(table), current().code
    async with job_on_story(call, table, tr("I am making the book.")) as (job, gathered, damaged):
        view = await view_after_waiting(call, table)
        chatter, proofread = await under_the_book(call, view)
        portraits = await call.stories.portraits.seen_by(view, as_public=True)
        story = Story(
            await call.stories.reader.posts(view), {each.character: each.image for each in portraits}
        )
        with speaking(table.body.language):
            teller = presenter.teller(view.table, story)
            house_rules = in_force(presenter.house_rules(teller.table))
            typesetter = Typesetter(teller, house_rules, min(upload_limit(call), MOST_BYTES))
            async for volume in typeset(call.engine, view, typesetter, job.progress):
                files = await asyncio.to_thread(_files, volume)
                with speaking(language_of_reply):
                    heading = f"📖 {_heading(volume, view.table)}"
                    if not (volume.last or await hand_over(call, Screen(heading, downloads=files), again)):
                        return
    formats = tr("Open the page in a browser, to read or print. The EPUB is the same book, for an e-reader.")
    lines = [f"{heading} {formats}", *([CUT_SHORT()] if view.is_cut_short else [])]
    lines += [*chatter, *await notes_on(call, view, gathered, damaged)]
    offer = await asking.offer(call, view, gathered)
    await hand_over(call, Screen("\n".join(lines), rows=[proofread, *offer], downloads=files), again)


def _heading(volume: Volume, table: Table[Any]) -> str:
    if not volume.last:
        return tr("Volume {number}. The next is on its way.", number=volume.number)
    if volume.label:
        return tr("Volume {number}, the last.", number=volume.number)
    return tr("The story.") if table.ended else tr("The story so far.")


def _files(volume: Volume) -> list[Download]:
    stem = file_stem(volume.book.table) + (f"-volume-{volume.number}" if volume.label else "")
    return [Download(f"{stem}.html", web_page(volume)), Download(f"{stem}.epub", epub(volume))]
