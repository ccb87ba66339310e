"""The odds of the Turn in play."""

from fractions import Fraction

from bot.cogs.breaking_the_ice import dice_text
from bot.cogs.breaking_the_ice.couple import ROSE
from bot.games.breaking_the_ice.odds import turn_chance
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.turn_state import Turn
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.screen import Card, Field, Screen

routes = Routes()


@routes.handler("date.odds")
async def odds(call: Call) -> None:
    game = (await call.table(RULES, ended=True)).state
    turn = game.stage if isinstance(game.stage, Turn) else Turn(1, 1, 0)
    ways = {
        "If every die that is left is earned": (True, True),
        "Without Re-Rolls": (False, True),
        "Without the Conflict": (True, False),
        "With neither": (False, False),
    }
    house = game.sheet.house_rules
    targets = low, high = house.for_attraction, house.for_compatibility
    chances: dict[tuple[Fraction, ...], str] = {}
    for way, (rerolls, conflict) in ways.items():
        chances.setdefault(
            tuple(turn_chance(turn, game.sheet, t, rerolls=rerolls, conflict=conflict) for t in targets), way
        )
    fields = [
        Field(
            way,
            f"{low}, to raise Attraction: {_exact(raising)}\n{high}, for a Compatibility: {_exact(sharing)}",
        )
        for (raising, sharing), way in chances.items()
    ]
    title = f"From {dice_text.successes(turn.successes)}" if turn is game.stage else "For a fresh Turn"
    raising, sharing = next(iter(chances))
    gist = f"At best, {_percent(raising)} to reach {low} Successes and {_percent(sharing)} to reach {high}."
    if low == high:
        gist = f"At best, {_percent(raising)} to reach {low} Successes."
    await call.reply.view(Screen(gist, Card(title, fields=fields, colour=ROSE)))


def _percent(chance: Fraction) -> str:
    """Never rounds a doubt to a certainty."""
    return f"{chance * 100}%" if chance.denominator == 1 else f"{min(max(float(chance), 0.001), 0.999):.1%}"


def _exact(chance: Fraction) -> str:
    return f"**{_percent(chance)}**" + (f" ({chance})" if 1 < chance.denominator < 10**12 else "")
