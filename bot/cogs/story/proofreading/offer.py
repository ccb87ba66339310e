"""What the reply under a book says of proofreading."""

from typing import Any

from bot.cogs.story.proofreading.lists import proofreader
from bot.engine.story.service.proofreading import Kind, Outline
from bot.engine.table import Table
from bot.engine.view import View
from bot.language import tr, trn
from bot.ui.incoming.call import Call
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, SECONDARY, Button


async def under_the_book(call: Call, view: View) -> tuple[list[str], list[Button]]:
    """It reads the whole story, so it belongs within the book's job."""
    if not view.has_held_seat:
        return [], []
    outline = await call.stories.proofreading.fresh_outline(await proofreader(call, view.table, view))
    said, pictures = on_chatter(outline), pictures_button(view.table, outline)
    proofread = Button(tr("Proofread"), to("story.proofread", view.table), PRIMARY if said else SECONDARY)
    return said, [proofread, *pictures] if outline or pictures else []


def pictures_button(table: Table[Any], outline: Outline) -> list[Button]:
    return [Button(tr("Pictures"), to("story.pictures", table))] if outline.has_pictures else []


def on_chatter(outline: Outline) -> list[str]:
    suspected = sum(each.kind is Kind.CHATTER for each in outline.values())
    said = trn(
        "**{n:,}** post looks like chatter. **Proofread** has it ticked, ready to leave out.",
        "**{n:,}** posts look like chatter. **Proofread** has them ticked, ready to leave out.",
        suspected,
    )
    return [said] if suspected else []
