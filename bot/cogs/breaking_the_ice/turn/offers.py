"""The lines of a Turn's panel that say what earns dice now: in full in Date 1, and briefly after it."""

from collections.abc import Iterator

from bot.cogs.breaking_the_ice import dice_text
from bot.cogs.breaking_the_ice.couple import Couple, TurnNames, excerpt
from bot.games.breaking_the_ice import awards
from bot.games.breaking_the_ice.turn_state import Turn
from bot.language import tr, trc
from bot.ui.message.text import labelled


def dice_on_offer(couple: Couple, turn: Turn, names: TurnNames) -> list[str]:
    """A phone has room to explain one thing: the first reward until it is given, and then the Re-Rolls."""
    if turn.is_rewarded:
        return [*_rerolls(turn, names), *_still_to_earn(couple, turn)]
    return list(_first_reward(couple, turn, names))


def _first_reward(couple: Couple, turn: Turn, names: TurnNames) -> Iterator[str]:
    bonus = dice_text.bonus_dice(turn.bonus_left)
    if turn.date > 1:
        yield "✨ " + tr("**{dice}**: Traits, kindness, vivid detail.", dice=bonus)
    else:
        yield "✨ " + tr(
            "**{dice}**: one each for a Trait played, a kindness, using the setting, "
            "letting {partner} show a Trait, the Guide's idea or vivid telling.",
            dice=bonus,
            partner=names.partner,
        )
    conflict = excerpt(couple.sheet.characters[turn.active].conflict, 55)
    yield "⚡ " + tr("**{dice}**: bring in “{conflict}”", dice=dice_text.conflict_dice(), conflict=conflict)
    if couple.sheet.compatibilities:
        yield "💞 " + tr("**2 dice** for each Compatibility both play.")
    if turn.rerolls_left:
        yield "🔁 " + tr("**Re-Rolls** of failed dice come after those.")


def _rerolls(turn: Turn, names: TurnNames) -> Iterator[str]:
    if not (failed := turn.rerolls_left):
        return
    blanks = {"dice": dice_text.rerolls(failed), "character": names.character}
    if turn.date > 1:
        yield "🔁 " + tr("**{dice}** if {character} comes off badly.", **blanks)
    elif turn.bonus_left:
        yield "🔁 " + tr(
            "**{dice}** of failed Attraction and Bonus dice, if {character} comes off badly. "
            "After one, no more Bonus dice can be earned.",
            **blanks,
        )
    else:
        yield "🔁 " + tr(
            "**{dice}** of failed Attraction and Bonus dice, if {character} comes off badly. "
            "The Guide says how many a mishap buys.",
            **blanks,
        )


def _still_to_earn(couple: Couple, turn: Turn) -> Iterator[str]:
    left = awards.to_earn(turn, couple.sheet)
    items = [dice_text.bonus_dice(left.bonus)] if left.bonus else []
    items += [tr("Conflict")] if left.conflict else []
    items += [tr("Compatibility")] if left.compatibilities else []
    if items:
        yield "-# " + labelled(trc("dice still to earn", "Left"), " · ".join(items))
