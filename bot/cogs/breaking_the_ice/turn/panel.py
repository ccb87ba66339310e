"""A Turn's panel."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cogs.breaking_the_ice import dice_text, pictures
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, TurnNames, excerpt, summary
from bot.cogs.breaking_the_ice.turn.buttons import controls
from bot.cogs.breaking_the_ice.turn.offers import dice_on_offer, is_past_first_turns
from bot.games.breaking_the_ice import awards
from bot.games.breaking_the_ice.sheet import DATES
from bot.games.breaking_the_ice.turn_state import Turn
from bot.language import tr, trn
from bot.ui.message.screen import Card, Field, Picture
from bot.ui.message.text import labelled
from bot.ui.panel.presenter import Panel


def panel(couple: Couple) -> Panel:
    turn = couple.game.at(Turn)
    names, successes, house = couple.turn_names(turn.active), turn.successes, couple.sheet.house_rules
    fields, asks, dice = [], "", turn.dice
    if successes < house.for_compatibility:  # Spare Successes are lost.
        title = tr("Dice to take now, on trust") if house.on_trust else tr("Dice to earn now")
        fields.append(Field(title, "\n".join(dice_on_offer(couple, turn, names))))
    if request := turn.request:
        wanted = dice_text.awards(request.awards, couple.sheet)
        title = tr("{player}'s request", player=names.player)
        asks = "\n" + labelled(title, " · ".join(wanted))
        # The narration was posted whole, but chat may have pushed it out of sight.
        note = f"\n> {excerpt(request.note, 100)}" if request.note else ""
        fields.append(Field(title, "\n".join(wanted) + note))
    if turn.date == DATES:
        fields.append(Field(tr("At stake"), excerpt(couple.sheet.doubts, 240)))
    place, character = {"date": turn.date, "turn": turn.number}, excerpt(couple.character(turn.active), 50)
    card = Card(
        tr("Date {date}, Turn {turn}: {character}'s scene", character=character, **place),
        "\n".join(_progress(couple, turn, names, successes)),
        fields,
        footer=summary(couple.sheet),
        colour=ROSE,
        picture=_picture(couple, turn) if dice else None,
    )
    roles = tr(
        "Date {date}, Turn {turn}: {player} plays, {guide} guides.",
        player=names.player,
        guide=names.guide,
        **place,
    )
    gist = (roles, trn("{n} Success.", "{n} Successes.", successes) if dice else "", couple.waiting())
    return Panel(" ".join(filter(None, gist)) + asks, card, *controls(couple, turn))


def _picture(couple: Couple, turn: Turn) -> Picture:
    # Empty slots for unused Compatibilities would take a second row, and a phone has no room for one.
    return pictures.turn_picture(turn, replace(couple.sheet, compatibilities=()))


def _progress(couple: Couple, turn: Turn, names: TurnNames, successes: int) -> Iterator[str]:
    house, dice = couple.sheet.house_rules, turn.dice
    if dice == turn.attraction and not turn.exchanges:
        yield from _introduction(couple, turn, names)
    got = min(successes, house.for_compatibility)
    meter = "●" * got + "○" * (house.for_compatibility - got)
    if successes < house.for_attraction:
        score = trn(
            "**{n} Success**. It takes {for_attraction} to raise Attraction, "
            "{for_compatibility} for a Compatibility.",
            "**{n} Successes**. It takes {for_attraction} to raise Attraction, "
            "{for_compatibility} for a Compatibility.",
            successes,
            for_attraction=house.for_attraction,
            for_compatibility=house.for_compatibility,
        )
    else:
        score = trn("**{n:,} Success**", "**{n:,} Successes**", successes)
    yield f"{meter} {score}"
    if dice:
        yield tr("Rolled: {faces}", faces=dice_text.faces_by_kind(turn))
    if successes >= house.for_attraction:
        yield _gain_advice(couple, turn, names.player)


def _gain_advice(couple: Couple, turn: Turn, player: str) -> str:
    if turn.successes >= couple.sheet.house_rules.for_compatibility:
        return tr(
            "{player} may raise Attraction, which can fade, or make a Compatibility, which lasts.",
            player=player,
        )
    if awards.exhausted(turn, couple.sheet):
        return tr("No dice are left. {player}, take what the scene has earned.", player=player)
    return tr("{player} may raise Attraction now, or go on for a Compatibility.", player=player)


def _introduction(couple: Couple, turn: Turn, names: TurnNames) -> Iterator[str]:
    """Every Turn but the first of Dates 1 and 2 may begin with its Attraction dice rolled."""
    if (turn.date, turn.number) == (2, 1):
        yield tr("They meet again. Draw on what has passed between them, and let it go a little deeper.")
    elif (turn.date, turn.number) == (3, 1):
        yield tr("The last Date. Draw on all that has passed: now they may bare what they have kept back.")
    if is_past_first_turns(turn) or (turn.attraction and turn.number == 1):
        return
    if couple.sheet.house_rules.on_trust:
        yield tr(
            "{player}, tell this stretch of the Date in the chat, and take the dice that it earns. "
            "Every 5 or 6 is a Success.",
            player=names.player,
        )
    else:
        yield tr(
            "{player}, tell this stretch of the Date in the chat, and {guide} rewards it with dice. "
            "Every 5 or 6 is a Success.",
            player=names.player,
            guide=names.guide,
        )
    if turn.attraction:
        yield tr(
            "If the scene has not opened yet, begin with something {partner} would like.",
            partner=names.partner,
        )
