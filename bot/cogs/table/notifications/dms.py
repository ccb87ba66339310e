"""A Narrator's yes or no to DMs. Discord lets an app contact only those who have said yes."""

from dataclasses import replace
from typing import Any

from bot.engine import moves
from bot.engine.table import Table
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Screen

routes = Routes()


def status(table: Table[Any]) -> str:
    if _are_on(table):
        return tr("I will DM you whenever a player in this game rolls in secret.")
    return tr(
        "When a player rolls in secret, I tell you privately at your next move. I can also DM you at once."
    )


def switch(table: Table[Any]) -> Button:
    on = _are_on(table)
    label = tr("Stop the DMs") if on else tr("DM me about secret rolls")
    return Button(label, to("table.dms", table, not on))


@routes.handler("table.dms")
async def set_dms(call: Call, on: bool) -> None:
    """A no can come from the DM itself, and so from outside the game's channel."""
    table = await call.engine.load(call.address.table_id or 0)
    if on or (table and table.channel_id == call.actor.channel_id):
        await call.play((await call.table()).id, moves.SetDms(on))
        await call.follow(replace(call.address, verb="table.remind", args=()))
        return
    if table and not table.ended and call.actor.user_id in table.users:
        await call.engine.play(table.id, replace(call.actor, channel_id=table.channel_id), moves.SetDms(on))
        call.reply.saved = True
    text = tr(
        "I will send you no more DMs about that game's secret rolls. `/table remind` there starts them again."
    )
    await (call.reply.update if call.reply.can_update else call.reply.private)(Screen(text))


def _are_on(table: Table[Any]) -> bool:
    return any(table.body.sitters[seat].takes_dms for seat in table.rules.lead_seats)
