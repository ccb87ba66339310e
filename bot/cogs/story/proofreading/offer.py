"""What the reply under a book says of proofreading."""

from bot.cogs.story.editing.passages import may_edit
from bot.engine.story.service.proofreading import Kind, Proofreader
from bot.engine.view import View
from bot.language import tr, trn
from bot.ui.incoming.call import Call
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, SECONDARY, Button


async def under_the_book(call: Call, view: View) -> tuple[list[str], list[Button]]:
    """It reads the whole story, so it belongs within the book's job."""
    if not view.has_held_seat:
        return [], []
    reader = Proofreader(
        call.actor.user_id, may_edit(call, view.table, None), view, await call.stories.authorship(view.table)
    )
    outline = await call.stories.proofreading.fresh_outline(reader)
    suspected = sum(each.kind is Kind.CHATTER for each in outline.values())
    said = trn(
        "**{n:,}** post looks like chatter. **Proofread** has it ticked, ready to leave out.",
        "**{n:,}** posts look like chatter. **Proofread** has them ticked, ready to leave out.",
        suspected,
    )
    button = Button(tr("Proofread"), to("story.proofread", view.table), PRIMARY if suspected else SECONDARY)
    return [said] if suspected else [], [button] if outline else []
