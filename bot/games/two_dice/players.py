"""Who plays whom: handing a character over, taking them back, and being away."""

from dataclasses import replace

from bot.games.protocol import Dice, Outcome, Refusal, Seat, WrongSeat
from bot.games.two_dice import backstage, events, moves
from bot.games.two_dice.character import NARRATOR, Character
from bot.games.two_dice.state import Adventure


def offer(state: Adventure, seat: Seat, move: moves.Offer, dice: Dice) -> Outcome[Adventure]:
    """An offer is made in the open, so it brings an offstage NPC on. It replaces any earlier one."""
    state, entrances = backstage.entering(state, [move.character] if seat == NARRATOR else [])
    (character,) = state.controlled(seat, [move.character])
    after = replace(state, offers=(*_other_offers(state, character), move))
    return Outcome(after, [*entrances, events.Offered(character.who)])


def drop_offer(state: Adventure, seat: Seat, move: moves.DropOffer, dice: Dice) -> Outcome[Adventure]:
    character = state.character(move.character)
    if move.ticket != _offer_of(state, character).ticket and seat not in (NARRATOR, character.who.seat):
        raise WrongSeat("That offer is between other people.")
    return Outcome(
        replace(state, offers=_other_offers(state, character)), [events.OfferDropped(character.who)]
    )


def take(state: Adventure, seat: Seat, move: moves.Take, dice: Dice) -> Outcome[Adventure]:
    character = state.character(move.character)
    if move.ticket != _offer_of(state, character).ticket:
        raise Refusal("{name} is offered to someone else.", name=character.label)
    if seat == character.who.seat:
        raise Refusal("{name} is yours already.", name=character.label)
    return passed(state, character, seat)


def take_back(state: Adventure, seat: Seat, move: moves.TakeBack, dice: Dice) -> Outcome[Adventure]:
    character = state.character(move.character)
    if character.lent_by != seat:
        raise WrongSeat("Only the player from whom {name} passed can take them back.", name=character.label)
    after = passed(state, character, seat)
    state, returned = back(after.state, seat)
    return Outcome(state, [*after.events, *returned])


def passed(state: Adventure, character: Character, seat: Seat) -> Outcome[Adventure]:
    """However many hands a character goes through, their first player can take them back."""
    owner = character.lent_by or character.who.seat
    new = replace(
        character,
        who=replace(character.who, seat=seat),
        lent_by=None if owner in (NARRATOR, seat) else owner,
        approved=character.approved or seat == NARRATOR,
        falls_at=0,
    )
    after = replace(state.with_characters(new), offers=_other_offers(state, character))
    return Outcome(after, [events.Given(new, character.who.seat)])


def set_away(state: Adventure, seat: Seat, move: moves.SetAway, dice: Dice) -> Outcome[Adventure]:
    if seat not in (NARRATOR, move.seat):
        raise WrongSeat("Only that player, or the Narrator, can say so.")
    if move.seat == NARRATOR:
        raise WrongSeat(
            "The game cannot go on without its Narrator. /adventure narrator hands the seat over."
        )
    if move.away == (move.seat in state.away):
        raise Refusal("They are away already.") if move.away else Refusal("They are not away.")
    if not move.away:
        return Outcome(*back(state, move.seat))
    if all(character.who.seat != move.seat for character in state.characters):
        raise Refusal("With no character in play, nobody waits for them.")
    return Outcome(replace(state, away=(*state.away, move.seat)), [events.AwaySet(move.seat, away=True)])


def back(state: Adventure, seat: Seat) -> tuple[Adventure, list[events.AwaySet]]:
    if seat not in state.away:
        return state, []
    return replace(state, away=tuple(s for s in state.away if s != seat)), [events.AwaySet(seat, away=False)]


def _offer_of(state: Adventure, character: Character) -> moves.Offer:
    for each in state.offers:
        if each.character == character.id:
            return each
    raise Refusal("{name} is no longer on offer.", name=character.label)


def _other_offers(state: Adventure, character: Character) -> tuple[moves.Offer, ...]:
    return tuple(each for each in state.offers if each.character != character.id)
