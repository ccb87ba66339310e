"""The Stop button, which asks first if stopping would throw a gain away."""

from bot.cogs.breaking_the_ice import dice_text, words
from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.turn.buttons import gains
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.turn_state import Turn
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
    in_hand = gains(couple, turn)
    if not in_hand or table.paused or turn.active not in table.seats_of(call.actor.user_id):
        await call.follow(to_move(table, moves.Stop()))  # The rules make the move, or say why not.
        return
    question = words.REALLY_STOP.format(successes=dice_text.successes(turn.successes))
    anyway = couple.does("Stop with no gain", moves.Stop(), DANGER)
    await call.reply.private(Screen(question, rows=[[*in_hand, anyway]]))
