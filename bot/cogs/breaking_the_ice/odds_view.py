"""The odds of the Turn in play."""

from fractions import Fraction

from bot.cogs.breaking_the_ice import dice_text
from bot.cogs.breaking_the_ice.couple import ROSE
from bot.games.breaking_the_ice.odds import turn_chance
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.turn_state import FOR_ATTRACTION, FOR_COMPATIBILITY, Turn
from bot.ui.call import Call
from bot.ui.routes import Routes
from bot.ui.screen import Card, Field, Screen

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
    chances: dict[tuple[Fraction, ...], str] = {}
    for way, (rerolls, conflict) in ways.items():
        targets = (FOR_ATTRACTION, FOR_COMPATIBILITY)
        chances.setdefault(
            tuple(turn_chance(turn, game.sheet, t, rerolls=rerolls, conflict=conflict) for t in targets), way
        )
    fields = [
        Field(way, f"3, to raise Attraction: {_exact(three)}\n4, for a Compatibility: {_exact(four)}")
        for (three, four), way in chances.items()
    ]
    title = f"From {dice_text.successes(turn.successes)}" if turn is game.stage else "For a fresh Turn"
    three, four = next(iter(chances))
    gist = f"At best, {_percent(three)} to reach 3 Successes and {_percent(four)} to reach 4."
    await call.reply.view(Screen(gist, Card(title, fields=fields, colour=ROSE)))


def _percent(chance: Fraction) -> str:
    """Never rounds a doubt to a certainty."""
    return f"{chance * 100}%" if chance.denominator == 1 else f"{min(max(float(chance), 0.001), 0.999):.1%}"


def _exact(chance: Fraction) -> str:
    return f"**{_percent(chance)}**" + (f" ({chance})" if 1 < chance.denominator < 10**12 else "")
