"""Naming chapters, as many at a time as a form holds."""

from collections.abc import Sequence

from bot.cogs.story.titling import overview
from bot.cogs.story.titling.chapter_text import AT_ONCE, summary
from bot.cogs.story.titling.visit import Visit, visit_by_lead
from bot.engine.story.book_details import LONGEST
from bot.engine.story.service.details import ChapterName
from bot.games.protocol import Refusal
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.address import to
from bot.ui.message.forms import Answers, Box, Form
from bot.ui.message.paging import one_page
from bot.ui.message.screen import Button, Card, Menu, Screen

routes = Routes()


@routes.handler("story.chapters")
async def choose(call: Call, page: int = 0) -> None:
    await _show(call, page, tr("Which chapters would you like to name?"))


@routes.free_form("story.name_chapters")
async def names_form(call: Call, start: int = 0) -> Form:
    visit = await visit_by_lead(call)
    chapters = await call.stories.details.chapters(visit.view, visit.details)
    if not (shown := chapters[max(start, 0) :][:AT_ONCE]):
        raise Refusal("The book no longer has those chapters, since the move that began them was undone.")
    # By version and not by number, which an undo frees for another scene.
    keyed = {f"chapter{each.version}": each for each in shown}

    async def save(answers: Answers) -> None:
        await visit.save({("chapter", each.number): answers.edited(key) for key, each in keyed.items()})
        if len(chapters) <= AT_ONCE:
            await overview.redraw(call, overview.outcome(call))
        else:
            await _show(call, start // AT_ONCE // limits.OPTIONS, overview.outcome(call), start)

    boxes = [
        Box(
            key,
            each.label,
            each.name,
            "",
            each.title or each.label,
            LONGEST["chapter"],
            required=False,
        )
        for key, each in keyed.items()
    ]
    return Form(tr("Chapter names"), boxes, save=save)


async def _show(call: Call, page: int, text: str, just_named: int | None = None) -> None:
    visit = await visit_by_lead(call)
    table, chapters = visit.table, await call.stories.details.chapters(visit.view, visit.details)
    starts, turner = one_page(
        range(0, len(chapters), AT_ONCE), page, lambda n: to("story.chapters", table, n)
    )
    options = [_option(visit, chapters[start : start + AT_ONCE], start) for start in starts]
    card = None if just_named is None else Card(body=summary(chapters[just_named:][:AT_ONCE]))
    menus = [Menu(tr("Name these chapters…"), options)] if options else []
    back = [Button(tr("Back to Title and cover"), to("story.title_again", table))]
    await call.reply.view(Screen(text, card, [*menus, *turner, back]))


def _option(visit: Visit, chapters: Sequence[ChapterName], start: int) -> Button:
    first, last = chapters[0].label, chapters[-1].label
    span = first if len(chapters) == 1 else tr("{first} to {last}", first=first, last=last)
    names = " · ".join(filter(None, (each.name or each.title for each in chapters)))
    return Button(span, to("story.name_chapters", visit.table, start), hint=names)
