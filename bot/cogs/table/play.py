"""Bringing the panel down, undoing, and backing out of a question."""

from itertools import takewhile
from typing import Any

from bot.engine import moves
from bot.engine.play.undo import is_secret
from bot.engine.table import Table
from bot.games.protocol import Refusal, Tagged
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Screen

routes = Routes()

_NOT_THEIRS_TO_UNDO = (
    "Your last move was secret, so only the {lead} can take it back. Ask them to use /table undo."
)


@routes.handler("table.show")
async def show(call: Call) -> None:
    await call.bring_down(await call.table(ended=True))


@routes.handler("table.undo")
async def undo(call: Call) -> None:
    def intent(table: Table[Any]) -> Tagged:
        if call.address.table_id:
            call.address.check_fresh(table, call.address.step)
        return moves.Undo()

    table = await call.table()
    if await _ended_on_a_secret(call, table):
        raise Refusal(_NOT_THEIRS_TO_UNDO.format(lead=table.rules.lead_title))
    change = await call.play(table.id, intent)
    secret = is_secret(change.table, change.events)
    if secret:
        gone = "\n".join(
            call.presenter(change.table).tell(change.table, event) for event in change.taken_back
        )
        await call.reply.private(Screen(f"↩️ You took back a secret move, and nobody was told.\n{gone}"))
    await call.publish(change, unnamed=secret)


async def _ended_on_a_secret(call: Call, table: Table[Any]) -> bool:
    """Whether a player means their own secret move, which their undo would pass over to take another."""
    seats = table.seats_of(call.actor.user_id)
    if table.is_lead(call.actor.user_id):
        return False
    for point in takewhile(lambda point: point.secret, reversed(table.body.undo_points)):
        entries = await call.engine.log(table, point.version, point.version)
        if any(entry.author and entry.author.seat in seats for entry in entries):
            return True
    return False


def cancel(label: str) -> Button:
    return Button(label, to("table.cancel"))


@routes.handler("table.cancel")
async def cancelled(call: Call) -> None:
    await call.reply.view(Screen("Nothing was changed."))
