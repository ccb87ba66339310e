"""A Turn: who may do what in it, and how it ends."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.games.breaking_the_ice import awards, events, moves
from bot.games.breaking_the_ice.narration import added_to
from bot.games.breaking_the_ice.sheet import (
    MOST_COMPATIBILITIES,
    MOST_LEVELS,
    MOST_TRAITS,
    Sheet,
    Trait,
    newly_repeated,
    other,
)
from bot.games.breaking_the_ice.stages import BetweenTurns, Game
from bot.games.breaking_the_ice.turn_state import ALL, Awards, Request, Turn
from bot.games.protocol import Dice, Outcome, Refusal, Seat, WrongSeat
from bot.games.text import required
from bot.language import Text


def roll_attraction(game: Game, dice: Dice) -> Outcome[Game]:
    turn, rolled = awards.attraction(game.at(Turn), game.sheet, dice)
    return _after_dice(game, turn if turn.request else _passed(turn, None), [rolled])


def show_compatibility(game: Game, seat: Seat, move: moves.ShowCompatibility, dice: Dice) -> Outcome[Game]:
    turn = as_active(game, seat, "brings a Compatibility into the scene. The Guide's die comes second")
    turn, rolled = awards.first_compatibility_die(turn, game.sheet, move.index, dice)
    return _after_dice(game, turn, [rolled])


def award(game: Game, seat: Seat, given: Awards, note: str, dice: Dice, *, post: str = "") -> Outcome[Game]:
    """Something is given unasked, or taken on trust. If it was also asked for, the request shrinks by it."""
    turn = as_giver(game, seat)
    awards.check(turn, given)
    request = turn.request
    if request and _answers(given, request.awards):
        request = replace(request, note="")  # Its narration has had its dice.
    turn, rolled = awards.give(turn, game.sheet, given, note, dice)
    rolled[0] = replace(rolled[0], post=post)
    request = request and replace(request, awards=awards.remaining(turn, request.awards, given))
    return _after_dice(game, _passed(turn, request if request and request.awards else None), rolled)


def _answers(given: Awards, asked: Awards) -> bool:
    alike = ((given.bonus, asked.bonus), (given.rerolls, asked.rerolls), (given.conflict, asked.conflict))
    return any(map(all, alike)) or not set(given.compatibilities).isdisjoint(asked.compatibilities)


def award_rerolls(game: Game, seat: Seat, move: moves.AwardRerolls, dice: Dice) -> Outcome[Game]:
    turn = as_giver(game, seat)
    if turn.rerolls_left and not 1 <= move.dice <= turn.rerolls_left:
        raise Refusal(f"Choose from 1 to {turn.rerolls_left} dice to re-roll.")
    return award(game, seat, Awards(rerolls=max(move.dice, 1)), move.note, dice, post=move.post)


def ask(game: Game, seat: Seat, move: moves.Ask, dice: Dice | None = None) -> Outcome[Game]:
    """It takes the place of a request that is waiting. Without `dice` it cannot roll what must come first."""
    turn = as_active(game, seat, "asks for awards. The Guide gives them")
    if not move.awards:
        raise Refusal("Choose at least one thing to ask for.")
    turn, rolled = awards.bring_in(turn, game.sheet, move.awards, dice) if dice else (turn, [])
    awards.check(turn, move.awards)
    asked = events.Asked(Request(move.awards, added_to(turn.request.note if turn.request else "", move.note)))
    turn = _passed(turn, Request(move.awards, move.note))
    return Outcome(replace(game, stage=turn), [asked, *rolled], summons=True)


def ask_rerolls(game: Game, seat: Seat) -> Outcome[Game]:
    waiting = game.at(Turn).request or Request(Awards())
    return ask(game, seat, moves.Ask(replace(waiting.awards, rerolls=ALL), waiting.note))


def take(game: Game, seat: Seat, move: moves.Take, dice: Dice) -> Outcome[Game]:
    turn = may_take(game, seat)
    if not move.awards:
        raise Refusal("Choose at least one thing to take.")
    turn, brought = awards.bring_in(turn, game.sheet, move.awards, dice)
    taken = award(replace(game, stage=turn), seat, move.awards, move.note, dice)
    return replace(taken, events=[*brought, *taken.events])


def may_take(game: Game, seat: Seat) -> Turn:
    as_active(game, seat, "takes dice on trust")
    return as_giver(game, seat)


def grant(game: Game, seat: Seat, move: moves.Grant, dice: Dice) -> Outcome[Game]:
    turn = as_guide(game, seat)
    request = request_of(turn)
    given = request.awards if move.trimmed is None else move.trimmed
    if not given:
        return decline(game, seat)
    awards.check(turn, given)
    turn, rolled = awards.give(turn, game.sheet, given, "", dice)
    return _after_dice(game, _passed(turn, None), rolled)


def decline(game: Game, seat: Seat) -> Outcome[Game]:
    turn = as_guide(game, seat)
    request_of(turn)
    return Outcome(replace(game, stage=_passed(turn, None)), [events.Declined()])


def hand_over(game: Game, seat: Seat) -> Outcome[Game]:
    turn = game.at(Turn)
    if turn.request and seat == turn.guide:
        raise Refusal("A request is waiting for you. Grant, trim or decline it, and the Turn goes back.")
    turn = replace(turn, with_guide=seat == turn.active, exchanges=turn.exchanges + 1)
    return Outcome(replace(game, stage=turn), [events.HandedOver(other(seat))], summons=True)


def add_trait(game: Game, seat: Seat, move: moves.AddTrait) -> Outcome[Game]:
    as_active(game, seat, "brings a new Trait into the scene. /date edit changes the sheet at any time")
    sheet, trait = with_trait(game.sheet, seat, move.trait)
    return Outcome(replace(game, sheet=sheet), [events.TraitAdded(seat, trait)])


def raise_attraction(game: Game, seat: Seat) -> Outcome[Game]:
    turn = _earned(game, seat, game.sheet.house_rules.for_attraction, "Raising Attraction")
    if game.sheet.attraction == MOST_LEVELS:
        raise Refusal(f"Attraction cannot pass {MOST_LEVELS}.")
    return _ended(replace(game.sheet, temporary=game.sheet.temporary + 1), turn, "attraction")


def make_compatibility(game: Game, seat: Seat, move: moves.MakeCompatibility) -> Outcome[Game]:
    turn = may_make_compatibility(game, seat)
    names = (
        *game.sheet.compatibilities,
        required(move.name, Text("The Compatibility is blank. Write something there.")),
    )
    if newly_repeated(game.sheet.compatibilities, names):
        raise Refusal(f"They share “{move.name}” already. Name something else that they have in common.")
    return _ended(replace(game.sheet, compatibilities=names), turn, "compatibility", name=move.name)


def may_make_compatibility(game: Game, seat: Seat) -> Turn:
    turn = _earned(game, seat, game.sheet.house_rules.for_compatibility, "A Compatibility")
    if len(game.sheet.compatibilities) == MOST_COMPATIBILITIES:
        raise Refusal(
            f"The sheet has room for {MOST_COMPATIBILITIES} Compatibilities. Raise Attraction instead."
        )
    return turn


def has_gain_in_hand(turn: Turn, sheet: Sheet) -> bool:
    return turn.successes >= sheet.house_rules.for_attraction


def stop(game: Game, seat: Seat) -> Outcome[Game]:
    return _ended(game.sheet, as_active(game, seat, "ends the Turn"), None)


def with_trait(sheet: Sheet, who: Seat, trait: Trait | None) -> tuple[Sheet, Trait]:
    character = sheet.characters[who]
    if trait is None or not trait.text:
        raise Refusal("The new Trait is blank. Write something there.")
    if len(character.traits) == MOST_TRAITS:
        raise Refusal(f"{character.name} has {MOST_TRAITS} Traits. Remove one with /date edit to make room.")
    return sheet.with_character(who, traits=(*character.traits, trait)), trait


def as_active(game: Game, seat: Seat, does: str) -> Turn:
    turn = game.at(Turn)
    if seat != turn.active:
        raise WrongSeat(f"You are the Guide this Turn, and it is the Active Player who {does}.")
    return turn


def as_guide(game: Game, seat: Seat) -> Turn:
    turn = game.at(Turn)
    if seat != turn.guide:
        raise WrongSeat(
            "You are the Active Player this Turn, and that is for the Guide to give. "
            "Tell it in the chat, or press “Ask”."
        )
    return turn


def as_giver(game: Game, seat: Seat) -> Turn:
    """Dice are the Guide's to give. On trust they are also the Active Player's to take."""
    return game.at(Turn) if game.sheet.house_rules.on_trust else as_guide(game, seat)


def request_of(turn: Turn) -> Request:
    if turn.request is None:
        raise Refusal("No request is waiting. Award dice with the panel's own buttons.")
    return turn.request


def _passed(turn: Turn, request: Request | None) -> Turn:
    """The Turn is with the Guide while a request waits, and otherwise with the Active Player."""
    if request is None and turn.request is None and not turn.with_guide:
        return turn
    return replace(turn, request=request, with_guide=request is not None, exchanges=turn.exchanges + 1)


def _earned(game: Game, seat: Seat, needed: int, gain: str) -> Turn:
    turn = as_active(game, seat, "takes the gain")
    if turn.successes < needed:
        raise Refusal(f"{gain} takes {needed} Successes, and this Turn has {turn.successes}.")
    return turn


def _after_dice(game: Game, turn: Turn, rolled: Sequence[events.Event]) -> Outcome[Game]:
    if not has_gain_in_hand(turn, game.sheet) and awards.exhausted(turn, game.sheet):
        ended = _ended(game.sheet, turn, None)
        return replace(ended, events=[*rolled, *ended.events])
    return Outcome(replace(game, stage=turn), rolled)


def _ended(
    sheet: Sheet, turn: Turn, gain: Literal["attraction", "compatibility"] | None, name: str = ""
) -> Outcome[Game]:
    between = BetweenTurns(turn.date, turn.number, next_active=turn.guide, gained=gain is not None)
    return Outcome(
        Game(sheet, between), [events.TurnEnded(replace(turn, request=None), gain, sheet.attraction, name)]
    )
