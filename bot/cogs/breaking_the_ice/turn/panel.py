"""A Turn's panel. It has to fit a phone, which `tests/practice/page/test_heights.py` measures."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cogs.breaking_the_ice import dice_text, pictures
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, TurnNames
from bot.cogs.breaking_the_ice.turn.buttons import controls
from bot.cogs.breaking_the_ice.turn.offers import dice_on_offer
from bot.games.breaking_the_ice import awards
from bot.games.breaking_the_ice.sheet import DATES
from bot.games.breaking_the_ice.turn_state import Turn
from bot.language import tr, trn
from bot.ui.message.screen import Card, Field
from bot.ui.message.text import clip, labelled, plain
from bot.ui.panel.presenter import Panel

_ROOM_FOR_TRAITS = 200
_SHORTEST_TRAIT = 16


def panel(couple: Couple) -> Panel:
    turn = couple.game.at(Turn)
    names = couple.turn_names(turn.active)
    lines = [*_advice(couple, turn, names), _traits(couple, turn, names)]
    if turn.successes < couple.sheet.house_rules.for_compatibility and not turn.request:
        lines += dice_on_offer(couple, turn, names)
    card = Card(body="\n".join(lines), footer=_footer(couple, turn), colour=ROSE)
    if turn.dice:
        kinds = {dice_text.KINDS[kind](): dice for kind, dice in dice_text.by_kind(turn).items() if dice}
        faces = " · ".join(labelled(kind, dice_text.faces(dice)) for kind, dice in kinds.items())
        in_words = Field(tr("Dice"), faces, pictured=list(kinds))
        card = replace(card, fields=[in_words], picture=pictures.turn_picture(turn))
    return Panel(_gist(couple, turn, names), card, *controls(couple, turn))


def _gist(couple: Couple, turn: Turn, names: TurnNames) -> str:
    blanks = {"date": turn.date, "turn": turn.number, "player": names.player}
    needed = couple.sheet.house_rules.for_attraction
    if not turn.dice:
        where = tr("Date {date}, Turn {turn}: {player} plays, {guide} guides.", guide=names.guide, **blanks)
    elif turn.successes < needed:
        where = trn(
            "Date {date}, Turn {turn}: {player} has **{successes} of {n} Success**.",
            "Date {date}, Turn {turn}: {player} has **{successes} of {n} Successes**.",
            needed,
            successes=turn.successes,
            **blanks,
        )
    else:
        where = trn(
            "Date {date}, Turn {turn}: {player} has **{n} Success**.",
            "Date {date}, Turn {turn}: {player} has **{n} Successes**.",
            turn.successes,
            **blanks,
        )
    gist = f"{where} {couple.waiting()}".strip()
    if not turn.request:
        return gist
    wanted = " · ".join(dice_text.awards(turn.request.awards, couple.sheet))
    return gist + "\n" + labelled(tr("{player} asks for", player=names.player), wanted)


def _traits(couple: Couple, turn: Turn, names: TurnNames) -> str:
    traits = [trait.text for trait in couple.sheet.characters[turn.active].traits]
    if sum(map(len, traits)) > _ROOM_FOR_TRAITS:  # The sheet has them whole.
        traits = [clip(trait, max(_ROOM_FOR_TRAITS // len(traits), _SHORTEST_TRAIT)) for trait in traits]
    listed = " · ".join(map(plain, traits))
    return tr("**{character}'s Traits:** {traits}", character=names.character, traits=listed)


def _footer(couple: Couple, turn: Turn) -> str:
    house = couple.sheet.house_rules
    if turn.date == DATES:
        return labelled(tr("At stake"), clip(" ".join(couple.sheet.doubts.split()), 85))
    if turn.date > 1 or turn.is_rewarded or turn.successes >= house.for_attraction:
        return ""
    return trn(
        "A 5 or 6 is a Success. It takes {n} to raise Attraction, {for_compatibility} for a Compatibility.",
        "A 5 or 6 is a Success. It takes {n} to raise Attraction, {for_compatibility} for a Compatibility.",
        house.for_attraction,
        for_compatibility=house.for_compatibility,
    )


def _advice(couple: Couple, turn: Turn, names: TurnNames) -> Iterator[str]:
    house, opens = couple.sheet.house_rules, turn.number == 1 and not turn.is_rewarded and not turn.request
    if turn.successes >= house.for_compatibility:
        yield tr("Attraction can fade. A Compatibility lasts, and earns dice in later Turns.")
    elif turn.successes >= house.for_attraction:
        if turn.date == 1 and not awards.exhausted(turn, couple.sheet):
            yield tr("A Compatibility would take {successes}.", successes=house.for_compatibility)
    elif opens and turn.date == 2:
        yield tr("They meet again. Draw on what has passed, and let it go a little deeper.")
    elif opens and turn.date == 1 and not turn.attraction:
        yield tr(
            "{player}, tell a moment of the Date in the chat. Begin with something {partner} would like.",
            player=names.player,
            partner=names.partner,
        )
