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
from bot.games.breaking_the_ice.turn_state import Awards, Request, Turn
from bot.games.protocol import Dice, Outcome, Refusal, Seat, WrongSeat
from bot.games.text import required
from bot.language import Plural, Text

_ACTIVE_SHOWS = Text(
    "You are the Guide this Turn, and it is the Active Player who brings a Compatibility into the scene. "
    "The Guide's die comes second."
)
_ACTIVE_ASKS = Text(
    "You are the Guide this Turn, and it is the Active Player who asks for awards. The Guide gives them."
)
_ACTIVE_ADDS_TRAIT = Text(
    "You are the Guide this Turn, and it is the Active Player who brings a new Trait into the scene. "
    "/date edit changes the sheet at any time."
)
_ACTIVE_GAINS = Text("You are the Guide this Turn, and it is the Active Player who takes the gain.")
_ACTIVE_STOPS = Text("You are the Guide this Turn, and it is the Active Player who ends the Turn.")


def roll_attraction(game: Game, dice: Dice) -> Outcome[Game]:
    turn, rolled = awards.attraction(game.at(Turn), game.sheet, dice)
    return _after_dice(game, turn if turn.request else _with_request(turn, None), [rolled])


def show_compatibility(game: Game, seat: Seat, move: moves.ShowCompatibility, dice: Dice) -> Outcome[Game]:
    turn = _as_active(game, seat, _ACTIVE_SHOWS)
    turn, rolled = awards.first_compatibility_die(turn, game.sheet, move.index, dice)
    return _after_dice(game, turn, [rolled])


def award(game: Game, seat: Seat, given: Awards, note: str, dice: Dice, *, post: str = "") -> Outcome[Game]:
    """Something is given unasked, or taken on trust. If it was also asked for, the request shrinks by it."""
    turn = as_giver(game, seat)
    awards.check(turn, given)
    request = turn.request
    if request and _overlaps(given, request.awards):
        request = replace(request, note="")  # Its narration has had its dice.
    turn, rolled = awards.give(turn, game.sheet, given, note, dice)
    rolled[0] = replace(rolled[0], post=post)
    request = request and replace(request, awards=awards.remaining(turn, request.awards, given))
    return _after_dice(game, _with_request(turn, request if request and request.awards else None), rolled)


def _overlaps(given: Awards, asked: Awards) -> bool:
    alike = ((given.bonus, asked.bonus), (given.rerolls, asked.rerolls), (given.conflict, asked.conflict))
    return any(map(all, alike)) or not set(given.compatibilities).isdisjoint(asked.compatibilities)


def award_rerolls(game: Game, seat: Seat, move: moves.AwardRerolls, dice: Dice) -> Outcome[Game]:
    turn = as_giver(game, seat)
    if turn.rerolls_left and not 1 <= move.dice <= turn.rerolls_left:
        raise Refusal(
            Plural(
                "Choose from 1 to {n} die to re-roll.",
                "Choose from 1 to {n} dice to re-roll.",
                turn.rerolls_left,
            )
        )
    return award(game, seat, Awards(rerolls=max(move.dice, 1)), move.note, dice, post=move.post)


def ask(game: Game, seat: Seat, move: moves.Ask, dice: Dice) -> Outcome[Game]:
    """It takes the place of a request that is waiting."""
    turn = may_ask(game, seat)
    if not move.awards:
        raise Refusal("Choose at least one thing to ask for.")
    turn, rolled = awards.bring_in(turn, game.sheet, move.awards, dice)
    awards.check(turn, move.awards)
    asked = events.Asked(Request(move.awards, added_to(turn.request.note if turn.request else "", move.note)))
    turn = _with_request(turn, Request(move.awards, move.note))
    return Outcome(replace(game, stage=turn), [asked, *rolled], summons=True)


def may_ask(game: Game, seat: Seat) -> Turn:
    return _as_active(game, seat, _ACTIVE_ASKS)


def reward(game: Game, seat: Seat, move: moves.Reward, dice: Dice) -> Outcome[Game]:
    turn = as_giver(game, seat)
    if not move.awards:
        raise Refusal("Choose at least one thing that has earned dice.")
    turn, brought = awards.bring_in(turn, game.sheet, move.awards, dice)
    given = award(replace(game, stage=turn), seat, move.awards, move.note, dice)
    return replace(given, events=[*brought, *given.events])


def grant(game: Game, seat: Seat, move: moves.Grant, dice: Dice) -> Outcome[Game]:
    turn = as_guide(game, seat)
    request = request_of(turn)
    given = request.awards if move.trimmed is None else move.trimmed
    if not given:
        return decline(game, seat)
    awards.check(turn, given)
    turn, rolled = awards.give(turn, game.sheet, given, "", dice)
    return _after_dice(game, _with_request(turn, None), rolled)


def decline(game: Game, seat: Seat) -> Outcome[Game]:
    turn = as_guide(game, seat)
    request_of(turn)
    return Outcome(replace(game, stage=_with_request(turn, None)), [events.Declined()])


def hand_over(game: Game, seat: Seat) -> Outcome[Game]:
    turn = game.at(Turn)
    if turn.request and seat == turn.guide:
        raise Refusal("A request is waiting for you. Answer it, and the Turn goes back.")
    turn = replace(turn, with_guide=seat == turn.active, exchanges=turn.exchanges + 1)
    return Outcome(replace(game, stage=turn), [events.HandedOver(other(seat))], summons=True)


def add_trait(game: Game, seat: Seat, move: moves.AddTrait) -> Outcome[Game]:
    may_add_trait(game, seat)
    sheet, trait = with_trait(game.sheet, seat, move.trait)
    return Outcome(replace(game, sheet=sheet), [events.TraitAdded(seat, trait)])


def may_add_trait(game: Game, seat: Seat) -> Turn:
    return _as_active(game, seat, _ACTIVE_ADDS_TRAIT)


def raise_attraction(game: Game, seat: Seat) -> Outcome[Game]:
    turn = _as_active(game, seat, _ACTIVE_GAINS)
    if turn.successes < (needed := game.sheet.house_rules.for_attraction):
        raise Refusal(
            Plural(
                "Raising Attraction takes {n} Success, and this Turn has {successes}.",
                "Raising Attraction takes {n} Successes, and this Turn has {successes}.",
                needed,
                successes=turn.successes,
            )
        )
    if game.sheet.attraction == MOST_LEVELS:
        raise Refusal("Attraction cannot pass {most}.", most=MOST_LEVELS)
    return _ended(replace(game.sheet, temporary=game.sheet.temporary + 1), turn, "attraction")


def make_compatibility(game: Game, seat: Seat, move: moves.MakeCompatibility) -> Outcome[Game]:
    turn = may_make_compatibility(game, seat)
    names = (
        *game.sheet.compatibilities,
        required(move.name, Text("The Compatibility is blank. Write something there.")),
    )
    if newly_repeated(game.sheet.compatibilities, names):
        raise Refusal(
            "They share “{name}” already. Name something else that they have in common.", name=move.name
        )
    return _ended(replace(game.sheet, compatibilities=names), turn, "compatibility", name=move.name)


def may_make_compatibility(game: Game, seat: Seat) -> Turn:
    turn = _as_active(game, seat, _ACTIVE_GAINS)
    if turn.successes < (needed := game.sheet.house_rules.for_compatibility):
        raise Refusal(
            Plural(
                "A Compatibility takes {n} Success, and this Turn has {successes}.",
                "A Compatibility takes {n} Successes, and this Turn has {successes}.",
                needed,
                successes=turn.successes,
            )
        )
    if len(game.sheet.compatibilities) == MOST_COMPATIBILITIES:
        raise Refusal(
            Plural(
                "The sheet has room for {n} Compatibility. Raise Attraction instead.",
                "The sheet has room for {n} Compatibilities. Raise Attraction instead.",
                MOST_COMPATIBILITIES,
            )
        )
    return turn


def has_gain_in_hand(turn: Turn, sheet: Sheet) -> bool:
    return turn.successes >= sheet.house_rules.for_attraction


def stop(game: Game, seat: Seat) -> Outcome[Game]:
    return _ended(game.sheet, _as_active(game, seat, _ACTIVE_STOPS), None)


def with_trait(sheet: Sheet, who: Seat, trait: Trait | None) -> tuple[Sheet, Trait]:
    character = sheet.characters[who]
    if trait is None or not trait.text:
        raise Refusal("The new Trait is blank. Write something there.")
    if len(character.traits) == MOST_TRAITS:
        raise Refusal(
            Plural(
                "{name} has {n} Trait. Remove one with /date edit to make room.",
                "{name} has {n} Traits. Remove one with /date edit to make room.",
                MOST_TRAITS,
                name=character.name,
            )
        )
    return sheet.with_character(who, traits=(*character.traits, trait)), trait


def _as_active(game: Game, seat: Seat, if_guide: Text) -> Turn:
    turn = game.at(Turn)
    if seat != turn.active:
        raise WrongSeat.of(if_guide)
    return turn


def as_guide(game: Game, seat: Seat) -> Turn:
    turn = game.at(Turn)
    if seat != turn.guide:
        raise WrongSeat(
            "You are the Active Player this Turn, and that is for the Guide to give. "
            "Tell it in the chat, and they will reward it."
        )
    return turn


def as_giver(game: Game, seat: Seat) -> Turn:
    """Dice are the Guide's to give. On trust they are also the Active Player's to take."""
    return game.at(Turn) if game.sheet.house_rules.on_trust else as_guide(game, seat)


def request_of(turn: Turn) -> Request:
    if turn.request is None:
        raise Refusal("No request is waiting. Award dice with the panel's own buttons.")
    return turn.request


def _with_request(turn: Turn, request: Request | None) -> Turn:
    """The Turn is with the Guide while a request waits, and otherwise with the Active Player."""
    if request is None and turn.request is None and not turn.with_guide:
        return turn
    return replace(turn, request=request, with_guide=request is not None, exchanges=turn.exchanges + 1)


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
