"""Bringing the panel down, reading a long Proposal, and backing out of a question."""

from bot.engine.play.effect import Stale
from bot.engine.play.referee import SETTLED, proposed_move
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Card, Screen
from bot.ui.panel import table_words

routes = Routes()


@routes.handler("table.show")
async def show(call: Call) -> None:
    await call.bring_down(await call.table(ended=True))


@routes.handler("table.proposal")
async def read_proposal(call: Call) -> None:
    table = await call.table()
    if not (move := proposed_move(table)):
        raise Stale(SETTLED)
    await call.reply.private(
        Screen(
            tr("This is the whole proposal."),
            Card(body=table_words.proposal(call.presenter(table), table, move)),
        )
    )


def cancel(label: str) -> Button:
    return Button(label, to("table.cancel"))


@routes.handler("table.cancel")
async def cancelled(call: Call) -> None:
    await call.reply.view(Screen(tr("Nothing was changed.")))
