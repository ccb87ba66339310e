"""The screen that shows how a book is titled now, with its cover."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bot.cogs.story.beside_the_book import book_again
from bot.cogs.story.titling import chapter_text
from bot.cogs.story.titling.visit import Visit, visit_by_writer
from bot.cogs.table.access import CUT_SHORT
from bot.engine.story.book_details import STORY_LANGUAGES
from bot.engine.story.service.details import BookPicture, ChapterName
from bot.engine.story.story import Story
from bot.engine.table import Table
from bot.language import speaking, tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.jobs import large_job
from bot.ui.keepsake.blocks import Cover
from bot.ui.keepsake.cover import cover_picture
from bot.ui.keepsake.markup import plain_text
from bot.ui.keepsake.typesetting import Typesetter
from bot.ui.keepsake.typography import written_in
from bot.ui.message.address import to
from bot.ui.message.screen import DANGER, PRIMARY, Button, Card, Field, Picture, Row, Screen, rows_of
from bot.ui.message.text import plain

routes = Routes()


@routes.handler("story.title")
async def show(call: Call) -> None:
    """In a message of its own, since the one that was pressed holds the book."""
    await call.reply.private(await _screen(call))


@routes.handler("story.title_again")
async def go_back(call: Call) -> None:
    await redraw(call)


async def redraw(call: Call, news: str = "") -> None:
    await call.reply.view(await _screen(call, news))


def outcome(call: Call) -> str:
    if call.reply.saved:
        return "✅ " + tr("Saved. Make the book again to get a copy that has it.")
    return tr("Nothing was different, so the book is as it was.")


async def _screen(call: Call, news: str = "") -> Screen:
    visit = await visit_by_writer(call)
    picture = await call.stories.details.picture(visit.view)
    cover = await _cover(visit, [picture] if picture else [])
    named = await call.stories.details.chapters(visit.view, visit.details)
    lines = [news or "📖 " + tr("This is how the book is titled now."), plain(visit.obstacle)]
    lines += [CUT_SHORT()] if visit.view.is_cut_short else []
    rows = _rows(visit, named, picture.written if picture else None)
    return Screen("\n".join(filter(None, lines)), _card(visit, cover, named), rows)


async def _cover(visit: Visit, pictures: Sequence[BookPicture]) -> Cover:
    """Only the whole log says who wrote the book, and who was ever in it."""
    call, view = visit.call, visit.view
    portraits = await call.stories.portraits.seen_by(view, as_public=True)
    story = Story((), {each.character: each.image for each in portraits}, pictures, visit.details)
    async with large_job(call, tr("I am drawing the cover.")):
        with speaking(visit.table.body.language):
            teller = call.presenter(visit.table).teller(view.table, story)
            typesetter = Typesetter(teller)
            async for batch in call.engine.log_batches(
                view.table, last=view.table.version, newest_first=True
            ):
                typesetter.look_back(batch)
            return teller.cover()


def _card(visit: Visit, cover: Cover, named: Sequence[ChapterName]) -> Card:
    details = visit.details
    language = details.language or visit.table.body.language
    facts = {
        tr("Dedication"): plain(cover.dedication),
        tr("Chapters"): chapter_text.summary(named),
        tr("The story's language"): STORY_LANGUAGES.get(language, language),
        tr("Your pen name"): plain(details.pen_names.get(visit.call.actor.user_id, "")),
    }
    alt = tr("The cover of {title}", title=plain_text(cover.title))
    return Card(
        plain(cover.title),
        "\n".join(map(plain, filter(None, (cover.subtitle, cover.byline)))),
        [Field(name, value) for name, value in facts.items() if value],
        picture=Picture("cover.jpg", alt, partial(_drawn, cover, language), slow=True),
    )


def _drawn(cover: Cover, language: str) -> bytes:
    with written_in(language):
        return cover_picture(cover, "")


def _rows(visit: Visit, named: Sequence[ChapterName], picture_set: int | None) -> list[Row]:
    """Two to a row, as a phone shows them."""
    call, table = visit.call, visit.table
    buttons = [] if visit.obstacle else _lead_buttons(table, named, picture_set)
    buttons.append(Button(tr("My pen name"), to("story.pen_name", table)))
    sheets = f"{call.presenter(table).prefix}.character"
    is_here = table.channel_id == call.actor.channel_id
    if is_here and call.actor.user_id in table.users and sheets in call.services.routes:
        buttons.append(Button(tr("Correct the sheet"), to(sheets, table, "list")))
    buttons.append(book_again(table))
    return rows_of(buttons, 2)


def _lead_buttons(table: Table[Any], named: Sequence[ChapterName], picture_set: int | None) -> list[Button]:
    """They say which picture was shown, so that one that was set since is not replaced unseen."""
    buttons = [Button(tr("Title, dedication, picture"), to("story.retitle", table, picture_set), PRIMARY)]
    if named:
        verb = "story.name_chapters" if len(named) <= chapter_text.AT_ONCE else "story.chapters"
        buttons.append(Button(tr("Chapter names"), to(verb, table)))
    if picture_set is not None:
        buttons.append(Button(tr("Remove the picture"), to("story.remove_cover", table, picture_set), DANGER))
    return buttons
