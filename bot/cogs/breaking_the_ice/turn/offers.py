"""The lines of a Turn's panel that say what earns dice now: in full in Date 1, and briefly after it."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cogs.breaking_the_ice import dice_text
from bot.cogs.breaking_the_ice.couple import Couple, TurnNames, excerpt
from bot.games.breaking_the_ice import awards
from bot.games.breaking_the_ice.turn_state import Awards, Turn
from bot.language import tr, trc
from bot.ui.message.text import labelled


def wordings(couple: Couple, turn: Turn, names: TurnNames) -> Iterator[list[str]]:
    """The same offers in fewer and fewer words, for the panel to take the first that it has room for."""
    attraction, others = _attraction(couple, turn), _conflict_and_compatibilities(couple, turn, names)
    bonus, rerolls = _bonus_briefly(turn), _rerolls_briefly(turn, names)
    left = awards.to_earn(turn, couple.sheet)
    if turn.date == 1:
        full_bonus, full_rerolls = _bonus(turn, names), _rerolls(turn, names)
        yield [*attraction, *full_bonus, *others, *full_rerolls]
        # What comes next is still explained: the first reward until it is given, and then the Re-Rolls.
        if turn.is_rewarded:
            yield [*bonus, *others, *full_rerolls]
            yield [*full_rerolls, *_listed(replace(left, rerolls=0))]
        else:
            yield [*attraction, *full_bonus, *others, *rerolls]
            yield [*full_bonus, *_listed(replace(left, bonus=0))]
    yield [*attraction, *bonus, *others, *rerolls]
    yield _listed(left)


def _attraction(couple: Couple, turn: Turn) -> list[str]:
    if turn.attraction:
        return []
    return [
        "🌹 " + tr("**{dice}**, for either to roll.", dice=dice_text.attraction_dice(couple.sheet.attraction))
    ]


def _bonus(turn: Turn, names: TurnNames) -> list[str]:
    line = tr(
        "**{dice}**: one each for a Trait, a kindness, using the setting, "
        "letting {partner} show a Trait, the Guide's idea or vivid telling.",
        dice=dice_text.bonus_dice(turn.bonus_left),
        partner=names.partner,
    )
    return [f"✨ {line}"] if turn.bonus_left else []


def _bonus_briefly(turn: Turn) -> list[str]:
    line = tr("**{dice}**: Traits, kindness, detail.", dice=dice_text.bonus_dice(turn.bonus_left))
    return [f"✨ {line}"] if turn.bonus_left else []


def _conflict_and_compatibilities(couple: Couple, turn: Turn, names: TurnNames) -> list[str]:
    sheet, lines = couple.sheet, []
    if not turn.conflict:
        conflict = excerpt(sheet.characters[turn.active].conflict, 55)
        lines.append(
            "⚡ " + tr("**{dice}**: bring in “{conflict}”", dice=dice_text.conflict_dice(), conflict=conflict)
        )
    for index in turn.to_affirm[:2]:
        shared = excerpt(sheet.compatibilities[index], 40)
        lines.append(
            "💞 " + tr("**1 die** if {partner} joins in: “{shared}”", partner=names.partner, shared=shared)
        )
    if turn.unused(len(sheet.compatibilities)):
        lines.append("💞 " + tr("**2 dice** per Compatibility that both play."))
    return lines


def _rerolls(turn: Turn, names: TurnNames) -> list[str]:
    if not turn.rerolls_left:
        return []
    blanks = {"dice": dice_text.rerolls(turn.rerolls_left), "character": names.character}
    if turn.bonus_left:
        line = tr(
            "**{dice}** of failed Attraction and Bonus dice, if {character} comes off badly. "
            "After one, no more Bonus dice can be earned.",
            **blanks,
        )
    else:
        line = tr(
            "**{dice}** of failed Attraction and Bonus dice, if {character} comes off badly. "
            "The Guide says how many a mishap buys.",
            **blanks,
        )
    return [f"🔁 {line}"]


def _rerolls_briefly(turn: Turn, names: TurnNames) -> list[str]:
    dice = dice_text.rerolls(turn.rerolls_left)
    line = tr("**{dice}** if {character} comes off badly.", dice=dice, character=names.character)
    return [f"🔁 {line}"] if turn.rerolls_left else []


def _listed(left: Awards) -> list[str]:
    items = [dice_text.bonus_dice(left.bonus)] if left.bonus else []
    items += [dice_text.rerolls(left.rerolls)] if left.rerolls else []
    items += [tr("Conflict")] if left.conflict else []
    items += [tr("Compatibility")] if left.compatibilities else []
    return [labelled(trc("dice still to earn", "To earn"), " · ".join(items))] if items else []
