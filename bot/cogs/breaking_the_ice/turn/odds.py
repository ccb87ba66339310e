"""The odds of the Turn in play."""

from fractions import Fraction

from bot.cogs.breaking_the_ice.couple import ROSE
from bot.games.breaking_the_ice.odds import turn_chance
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.turn_state import Turn
from bot.language import percent, tr, trn
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.screen import Card, Field, Screen

routes = Routes()


@routes.handler("date.odds")
async def odds(call: Call) -> None:
    game = (await call.table(RULES, ended=True)).state
    turn = game.stage if isinstance(game.stage, Turn) else Turn(1, 1, 0)
    ways = {
        tr("If every die that is left is earned"): (True, True),
        tr("Without Re-Rolls"): (False, True),
        tr("Without the Conflict"): (True, False),
        tr("With neither"): (False, False),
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
            tr("{successes}, to raise Attraction: {chance}", successes=low, chance=_exact(raising))
            + "\n"
            + tr("{successes}, for a Compatibility: {chance}", successes=high, chance=_exact(sharing)),
        )
        for (raising, sharing), way in chances.items()
    ]
    title = (
        trn("From {n} Success", "From {n} Successes", turn.successes)
        if turn is game.stage
        else tr("For a fresh Turn")
    )
    await call.reply.view(
        Screen(_at_best(low, high, *next(iter(chances))), Card(title, fields=fields, colour=ROSE))
    )


def _at_best(low: int, high: int, raising: Fraction, sharing: Fraction) -> str:
    if low == high:
        return trn(
            "At best, {chance} to reach {n} Success.",
            "At best, {chance} to reach {n} Successes.",
            low,
            chance=_percent(raising),
        )
    return trn(
        "At best, {chance} to reach {n} Success and {lower_chance} to reach {more}.",
        "At best, {chance} to reach {n} Successes and {lower_chance} to reach {more}.",
        low,
        chance=_percent(raising),
        lower_chance=_percent(sharing),
        more=high,
    )


def _percent(chance: Fraction) -> str:
    """Only a chance of exactly 0 or 1 reads as 0% or 100%."""
    if chance.denominator == 1:
        return percent(float(chance))
    return percent(min(max(float(chance), 0.001), 0.999), places=1)


def _exact(chance: Fraction) -> str:
    return f"**{_percent(chance)}**" + (f" ({chance})" if 1 < chance.denominator < 10**12 else "")
