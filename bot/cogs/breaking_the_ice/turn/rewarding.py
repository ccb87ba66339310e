"""The menu with which the Guide gives a post all its dice at once."""

from collections.abc import Iterator, Sequence

from bot.cogs.breaking_the_ice import dice_text
from bot.cogs.breaking_the_ice.couple import Couple
from bot.engine.table import Table
from bot.games.breaking_the_ice import awards, moves
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.stages import Game
from bot.games.breaking_the_ice.turn_state import Awards, Turn
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.address import UnknownAddress, to
from bot.ui.message.screen import Chooser, Option
from bot.ui.message.text import clip, labelled, without_spoilers

routes = Routes()

_MOST_REROLL_OPTIONS = 5


def menu(couple: Couple, turn: Turn) -> Chooser:
    if couple.sheet.house_rules.on_trust:
        placeholder = tr("Reward the post…")
    else:
        placeholder = tr("{guide}, reward the post…", guide=clip(couple.player(turn.guide), 20))
    options = list(_options(couple, turn))[: limits.OPTIONS]
    address = to("date.reward", couple.table, step=RULES.step(couple.game, moves.Reward()))
    return Chooser(placeholder, address, options, most=len(options))


def _options(couple: Couple, turn: Turn) -> Iterator[Option]:
    sheet, left = couple.sheet, awards.to_earn(turn, couple.sheet)
    character = sheet.characters[turn.active]
    # On a phone the open menu covers the panel, so its hints repeat what earns the dice.
    hints = (
        labelled(tr("Traits"), " · ".join(without_spoilers(trait.text) for trait in character.traits)),
        tr("One for each Trait played, kindness, helpful detail or vivid touch"),
        "",
    )
    for n in range(1, left.bonus + 1):
        yield Option(dice_text.bonus_dice(n), f"bonus:{n}", hints[n - 1])
    if left.conflict:
        yield Option(dice_text.conflict_dice(), "conflict:1", character.conflict)
    # Re-Rolls are offered only for dice that have been seen to fail.
    for n in sorted({*range(1, min(left.rerolls + 1, _MOST_REROLL_OPTIONS)), left.rerolls} - {0}):
        hint = tr("For coming off badly. No Bonus dice can follow.") if n == 1 else ""
        yield Option(dice_text.rerolls(n), f"rerolls:{n}", hint)
    for index in sorted(left.compatibilities, key=lambda index: index not in turn.to_affirm):
        yield Option(
            sheet.compatibilities[index], f"shared:{index}", dice_text.compatibility_hint(turn, index)
        )


@routes.handler("date.reward")
async def reward(call: Call) -> None:
    """An Active Player who may not give dice asks for them."""
    found, wanted = await call.table(RULES), _picked(call.values)

    def intent(table: Table[Game]) -> moves.Move:
        call.address.check_fresh(table, RULES.step(table.state, moves.Reward()))
        only_plays = table.seats_of(call.actor.user_id) == (table.state.at(Turn).active,)
        asks = only_plays and not table.state.sheet.house_rules.on_trust
        return moves.Ask(wanted) if asks else moves.Reward(wanted)

    await call.move(found.id, intent)


def _picked(values: Sequence[str]) -> Awards:
    """Of several numbers of one kind of dice, the highest counts."""
    picked: dict[str, list[int]] = {"bonus": [], "rerolls": [], "conflict": [], "shared": []}
    try:
        for kind, number in (value.split(":") for value in values):
            picked[kind].append(int(number))
    except (KeyError, ValueError):
        raise UnknownAddress from None
    bonus, rerolls = (max(picked[kind], default=0) for kind in ("bonus", "rerolls"))
    return Awards(bonus, rerolls, bool(picked["conflict"]), tuple(sorted(picked["shared"])))
