"""The lines of a Turn's panel that say which dice are on offer now, and what earns them."""

from collections.abc import Iterator

from bot.cogs.breaking_the_ice import dice_text
from bot.cogs.breaking_the_ice.couple import Couple, TurnNames, excerpt
from bot.games.breaking_the_ice import awards
from bot.games.breaking_the_ice.turn_state import Turn
from bot.language import Text, listed, tr, trn
from bot.ui.message.text import in_quotes

_BONUS = Text(
    "**{dice}**: one each when {player} plays a Trait of {character}'s (even a new one), is kind to "
    "{partner}, uses the setting, lets {partner} show a Trait, follows {guide}'s idea, or tells it vividly."
)
_BONUS_WITHOUT_GUIDE = Text(
    "**{dice}**: one each for playing a Trait of {character}'s (even a new one), being kind to {partner}, "
    "using the setting, letting {partner} show a Trait, or telling it vividly."
)
_BONUS_BRIEFLY = Text("**{dice}**: one for each Trait, kindness, helpful detail or vivid touch.")
_REROLL = Text(
    "**{dice}**: {player} tells how {character} comes off badly. {guide} says how many dice it buys."
)
_REROLL_WITHOUT_GUIDE = Text(
    "**{dice}**: tell how {character} comes off badly. A mishap buys one die, or more if it deserves them."
)
_REROLL_BRIEFLY = Text("**{dice}**: {character} comes off badly.")


def is_past_first_turns(turn: Turn) -> bool:
    """Whether each player has had a Turn in both roles, and so needs less guidance."""
    return turn.date > 1 or turn.number > 2


def dice_on_offer(couple: Couple, turn: Turn, names: TurnNames) -> Iterator[str]:
    sheet, offer = couple.sheet, awards.on_offer(turn)
    if not turn.attraction:
        yield "🌹 " + tr(
            "**{dice}**: {player} opens the scene with something {partner} would like.",
            dice=trn("{n} Attraction die", "{n} Attraction dice", sheet.attraction),
            player=names.player,
            partner=names.partner,
        )
    bonus, reroll = _guidance(couple, turn)
    if offer.bonus:
        bonus = _BONUS_BRIEFLY if turn.bonus else bonus
        yield "✨ " + bonus(dice=dice_text.bonus_dice(offer.bonus), **names._asdict())
    if offer.rerolls:
        warning = " " + tr("*The first closes Bonus dice.*") if offer.bonus else ""
        yield "🔁 " + reroll(dice=dice_text.rerolls(offer.rerolls), **names._asdict()) + warning
    if offer.conflict:
        conflict = excerpt(sheet.characters[turn.active].conflict, 80)
        yield "⚡ " + tr(
            "**{dice}**: bring in “{conflict}”", dice=dice_text.conflict_dice(), conflict=conflict
        )
    if begun := offer.compatibilities:
        yield "💞 " + tr(
            "**{dice}**: {partner} joins in with {compatibility}",
            dice=_compatibility_dice(len(begun)),
            partner=names.partner,
            compatibility=_any_of(couple, begun),
        )
    if unused := turn.unused(len(sheet.compatibilities)):
        yield "💞 " + tr(
            "**{dice}**: one when {character} brings in {compatibility}, one when {partner} joins in.",
            dice=_compatibility_dice(2 * len(unused)),
            character=names.character,
            compatibility=_any_of(couple, unused),
            partner=names.partner,
        )
    if not turn.attraction:
        yield tr("*Bonus dice and Re-Rolls come next.*")


def _guidance(couple: Couple, turn: Turn) -> tuple[Text, Text]:
    """What earns a Bonus die, and what earns a Re-Roll."""
    if is_past_first_turns(turn):
        return _BONUS_BRIEFLY, _REROLL_BRIEFLY
    if couple.solo or couple.sheet.house_rules.on_trust:
        return _BONUS_WITHOUT_GUIDE, _REROLL_WITHOUT_GUIDE
    return _BONUS, _REROLL


def _compatibility_dice(n: int) -> str:
    return trn("{n} Compatibility die", "{n} Compatibility dice", n)


def _any_of(couple: Couple, indexes: tuple[int, ...]) -> str:
    """Names the first two of these Compatibilities, and counts the rest."""
    first, *others = (in_quotes(excerpt(couple.sheet.compatibilities[index], 40)) for index in indexes[:2])
    if rest := len(indexes[2:]):
        return trn(
            "{first} or {second} or {n} more",
            "{first} or {second} or {n} more",
            rest,
            first=first,
            second=others[0],
        )
    return listed([first, *others], "or")
