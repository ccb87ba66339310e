"""The "Inspire me" button."""

import random

from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.inspiration import Topic, inspire
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.sheet import PLAYERS
from bot.games.breaking_the_ice.turn_state import Turn
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.screen import Screen
from bot.ui.message.text import plain

routes = Routes()


@routes.handler("date.inspire")
async def suggest(call: Call, topic: Topic) -> None:
    table = await call.table(RULES)
    stage, seats = table.state.stage, table.seats_of(call.actor.user_id) or PLAYERS
    due = [seat for seat in seats if not table.state.sheet.characters[seat].conflict]
    who = stage.active if isinstance(stage, Turn) else random.choice(due or seats)
    ideas = "\n".join(f"- {plain(idea)}" for idea in inspire(topic, table.state.sheet, who))
    again = Couple(table).button(tr("Other ideas"), "inspire", topic, emoji="💡")
    await call.reply.view(Screen(tr("Take one, bend it, or leave them all.") + f"\n{ideas}", rows=[[again]]))
