"""The End the Turn button, which asks first if that would throw a gain away."""

from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.turn.buttons import gain_buttons
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.turn_state import Turn
from bot.language import tr, trn
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to_move
from bot.ui.message.screen import DANGER, Screen

routes = Routes()


@routes.handler("date.stop")
async def stop(call: Call) -> None:
    table = await call.table(RULES)
    call.address.check_fresh(table, RULES.step(table.state, moves.Stop()))
    couple, turn = Couple(table), table.state.at(Turn)
    gains = gain_buttons(couple, turn)
    if not gains or table.paused or turn.active not in table.seats_of(call.actor.user_id):
        await call.follow(to_move(table, moves.Stop()))  # The rules make the move, or say why not.
        return
    question = trn(
        "This Turn has {n} Success, which is enough for a gain. If you end it now, the gain is lost.",
        "This Turn has {n} Successes, which is enough for a gain. If you end it now, the gain is lost.",
        turn.successes,
    )
    anyway = couple.move_button(tr("End it with no gain"), moves.Stop(), DANGER)
    await call.reply.private(Screen(question, rows=[[*gains, anyway]]))
