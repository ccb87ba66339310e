"""Proofread's buttons, menus and form."""

from dataclasses import replace

from bot.cogs.story.proofreading import screens
from bot.cogs.story.proofreading.boxes import MOST_BOXES, page_of
from bot.cogs.story.proofreading.choices import carry_out
from bot.cogs.story.proofreading.lists import Which, listed, names_of_lists, proofreader
from bot.cogs.story.proofreading.tags import ticks_in
from bot.cogs.table.access import caller_view, check_readable, own_table
from bot.engine.story.service.proofreading import Proofreader
from bot.games.protocol import Refusal
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.form_flow import show_form
from bot.ui.incoming.routes import Routes
from bot.ui.message.forms import Answers, Form, Note

routes = Routes()


@routes.handler("story.proofread")
async def proofread(call: Call, which: Which = "all", start: int = 0) -> None:
    form = await page(call, which, start)
    if form.inputs:
        await show_form(call, form, replace(call.address, verb="story.proof", args=form.args))
    else:
        await show_list(call, which)


@routes.free_form("story.proof")
async def page(call: Call, which: Which, start: int, following: int = 0) -> Form:
    """A submission brings its own `following`, since the page may not end where it did."""
    reader = await _reader(call)
    outline = await call.stories.proofreading.outline(reader)
    total, rest = len(listed(reader, outline, which)), listed(reader, outline, which, start)
    proofs = await call.stories.proofreading.proofs(reader, (each.id for each in rest[:MOST_BOXES]))
    groups = page_of(proofs, total - len(rest), total)
    shown = sum(len(each.options) for each in groups)
    unshown = [each.passage.id for each in proofs[shown:]] + [each.id for each in rest[MOST_BOXES:][:1]]

    async def save(answers: Answers) -> None:
        await screens.show(
            call, reader, which, following, said=await carry_out(call, reader, outline, ticks_in(answers))
        )

    return Form(
        (await names_of_lists(call, reader)).get(which, tr("Proofread")),
        groups or [Note(tr("There is nothing left here to proofread."))],
        args=(which, start, next(iter(unshown), 0)),
        save=save,
    )


@routes.handler("story.proofread_more")
async def leave_out_more(call: Call, following: int) -> None:
    reader = await _reader(call)
    outline = await call.stories.proofreading.outline(reader)
    said = await carry_out(call, reader, outline, dict.fromkeys(call.values, True))
    await screens.show(call, reader, "all", following, said=said)


@routes.handler("story.proofread_list")
async def show_list(call: Call, which: Which, following: int = 0, page: int = 0) -> None:
    await screens.show(call, await _reader(call), which, following, page)


async def _reader(call: Call) -> Proofreader:
    table = await own_table(call)
    view = await caller_view(call, table)
    if not view.has_held_seat:
        raise Refusal("Only those who have held a seat in this game can proofread its story.")
    await check_readable(call, table)
    return await proofreader(call, table, view)
