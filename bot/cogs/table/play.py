"""Bringing the panel down, and backing out of a question."""

from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Screen

routes = Routes()


@routes.handler("table.show")
async def show(call: Call) -> None:
    await call.bring_down(await call.table(ended=True))


def cancel(label: str) -> Button:
    return Button(label, to("table.cancel"))


@routes.handler("table.cancel")
async def cancelled(call: Call) -> None:
    await call.reply.view(Screen(tr("Nothing was changed.")))
