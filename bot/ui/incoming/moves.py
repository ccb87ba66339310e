"""The one path from a button to a move."""

from typing import Any

from bot.engine.formats import formats
from bot.engine.moves import TableMove
from bot.engine.play.effect import Stale
from bot.engine.play.referee import step_of
from bot.engine.table import Table
from bot.games.protocol import Refusal, Tagged
from bot.ui.incoming.call import Call
from bot.ui.message.address import UnknownAddress


async def make_pressed(call: Call, move: Tagged | None = None) -> None:
    """Makes the move that the button holds, or else `move`, if the game is still at the button's step."""
    address, game = call.address, ""

    def intent(table: Table[Any]) -> Tagged:
        nonlocal move, game
        try:
            move, game = move or formats(table.rules).move_from(*address.args), table.rules.key
        except Refusal:
            raise UnknownAddress from None
        if not isinstance(move, formats(table.rules).move_type):
            raise UnknownAddress
        address.check_fresh(table, step_of(table, move), survives_undo=isinstance(move, TableMove))
        return move

    if address.table_id is None or not (move or address.args):
        raise UnknownAddress
    try:
        change = await call.play(address.table_id, intent)
    except Stale:
        if not (move and game and await call.services.replies[game].to_stale_press(call, move)):
            raise
    else:
        await call.show(change)
