"""A Turn's panel, which says as much as a phone has room for."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cogs.breaking_the_ice import dice_text, pictures
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, TurnNames, excerpt
from bot.cogs.breaking_the_ice.turn.buttons import controls
from bot.cogs.breaking_the_ice.turn.offers import wordings
from bot.games.breaking_the_ice import awards
from bot.games.breaking_the_ice.sheet import DATES
from bot.games.breaking_the_ice.turn_state import Turn
from bot.games.text import PHRASE_LIMIT
from bot.language import tr, trn
from bot.ui.message.screen import Card, Field
from bot.ui.message.text import clip, labelled
from bot.ui.panel.height import fits
from bot.ui.panel.presenter import Panel

_TRAIT_LENGTHS = (40, 28, 16)
"""To which Traits are cut when nothing else makes room. The sheet has them whole."""


def panel(couple: Couple) -> Panel:
    turn = couple.game.at(Turn)
    names = couple.turn_names(turn.active)
    frame = Panel(
        _gist(couple, turn, names), Card(footer=_footer(couple, turn), colour=ROSE), *controls(couple, turn)
    )
    has_result = turn.is_rewarded or turn.exchanges > 0
    for lines, pictured in _contents(couple, turn, names):
        drawn = replace(frame, card=replace(frame.card, body="\n".join(lines)))
        if fits(drawn, pictures.turn_picture_height(turn) if pictured else 0, with_result=has_result):
            break
    if not pictured:
        return drawn
    in_words = Field(
        tr("Dice"), dice_text.faces_by_kind(turn), pictured=[kind() for kind in dice_text.KINDS.values()]
    )
    return replace(drawn, card=replace(drawn.card, fields=[in_words], picture=pictures.turn_picture(turn)))


def _contents(couple: Couple, turn: Turn, names: TurnNames) -> Iterator[tuple[list[str], bool]]:
    """The card's lines, and whether a picture has the dice, from the fullest to the shortest."""
    advice, traits = list(_advice(couple, turn, names)), _traits(couple, turn, names, PHRASE_LIMIT)
    # Spare Successes are lost, and a request says what is to be earned.
    is_earning = turn.successes < couple.sheet.house_rules.for_compatibility and not turn.request
    offers: list[str] = []
    for offers in wordings(couple, turn, names) if is_earning else [[]]:
        yield [*advice, traits, *offers], bool(turn.dice)
    dice = [dice_text.faces_by_kind(turn)] if turn.dice else []
    for length in (PHRASE_LIMIT, *_TRAIT_LENGTHS):
        yield [f"-# {line}" for line in (_traits(couple, turn, names, length), *offers)] + dice, False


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


def _traits(couple: Couple, turn: Turn, names: TurnNames, length: int) -> str:
    listed = " · ".join(excerpt(trait.text, length) for trait in couple.sheet.characters[turn.active].traits)
    return tr("**{character}'s Traits:** {traits}", character=names.character, traits=listed)


def _footer(couple: Couple, turn: Turn) -> str:
    house = couple.sheet.house_rules
    if turn.date == DATES:
        return labelled(tr("At stake"), clip(couple.doubts, 84))
    if turn.date > 1 or turn.is_rewarded or turn.successes >= house.for_attraction:
        return ""
    return tr("A 5 or 6 is a Success. Attraction rises at {successes}.", successes=house.for_attraction)


def _advice(couple: Couple, turn: Turn, names: TurnNames) -> Iterator[str]:
    house, opens = couple.sheet.house_rules, turn.number == 1 and not turn.is_rewarded and not turn.request
    if turn.successes >= house.for_compatibility:
        yield tr("Attraction can fade. A Compatibility lasts, and earns dice in later Turns.")
    elif turn.successes >= house.for_attraction:
        if turn.date == 1 and not awards.exhausted(turn, couple.sheet):
            yield tr("A Compatibility would take {successes}.", successes=house.for_compatibility)
    elif opens and turn.date == 2:
        yield tr("They meet again. Draw on what has passed, and let it go a little deeper.")
    elif opens and turn.date == 1 and turn.active in couple.table.awaited - couple.table.empty_seats:
        yield tr(
            "{player}, tell a moment of the Date in the chat. Begin with something {partner} would like.",
            player=names.player,
            partner=names.partner,
        )
