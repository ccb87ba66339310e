"""Contests: each party takes an action, and the highest degree wins."""

from collections.abc import Collection
from dataclasses import replace

from bot.games.protocol import Dice, Outcome, Refusal, Seat, WrongSeat
from bot.games.two_dice import events, moves
from bot.games.two_dice.character import NARRATOR, Who
from bot.games.two_dice.stages import Acting, Contest, FreePlay, Opposition, Tie
from bot.games.two_dice.state import Adventure


def start(state: Adventure, seat: Seat, move: moves.StartContest, dice: Dice) -> Outcome[Adventure]:
    parties = tuple(character.who for character in state.named(move.characters))
    if len(parties) < 2:
        raise Refusal("A Contest needs at least two characters.")
    if seat != NARRATOR and all(who.seat != seat for who in parties):
        raise WrongSeat("Include a character of your own. Only the Narrator sets others against each other.")
    if isinstance(state.stage, Acting):
        return _oppose(state, Opposition(parties, move.stakes))
    if state.contest:
        raise Refusal("Finish the open Contest first.")
    if not isinstance(state.stage, FreePlay):
        raise Refusal("Wait for the next Round.")
    contest = Contest(state.contests + 1, parties, move.stakes)
    after = replace(state, stage=contest, contests=contest.number)
    return Outcome(after, [events.ContestStarted(contest)], summons=True)


def decline(state: Adventure, seat: Seat, move: moves.Decline, dice: Dice) -> Outcome[Adventure]:
    contest, leaving = _open(state), state.controlled(seat, move.characters)
    for character in leaving:
        if character.id not in contest.waiting:
            raise Refusal(
                "The Contest is not waiting for {name}, so there is nothing to decline.", name=character.label
            )
    after = judged(state, without(contest, {character.id for character in leaving}))
    return replace(after, events=[events.Declined(tuple(c.who for c in leaving)), *after.events])


def settle_tie(state: Adventure, seat: Seat, move: moves.SettleTie, dice: Dice) -> Outcome[Adventure]:
    if not isinstance(state.stage, Tie):
        raise Refusal("There is no tie to settle.")
    contest = state.stage.contest
    if not move.roll_again:
        return _ended(state, contest, contest.leaders)
    again = replace(contest, parties=contest.leaders, actions=(), bout=contest.bout + 1)
    return Outcome(replace(state, stage=again), [events.RolledAgain(contest)], summons=True)


def call_off(state: Adventure, seat: Seat, move: moves.CallOff, dice: Dice) -> Outcome[Adventure]:
    return _ended(state, _open(state), ())


def judged(state: Adventure, contest: Contest) -> Outcome[Adventure]:
    """Where `contest` stands. The bot never re-rolls a tie unasked, since some ties cannot break."""
    if len(contest.parties) < 2:
        # Declining at the start means that there is no Contest. Declining to roll again concedes it.
        return _ended(state, contest, contest.parties if contest.bout > 1 else ())
    if contest.waiting:
        return Outcome(replace(state, stage=contest), [])
    if len(contest.leaders) > 1:
        return Outcome(replace(state, stage=Tie(contest)), [], summons=not isinstance(state.stage, Tie))
    return _ended(state, contest, contest.leaders)


def without(contest: Contest, ids: Collection[int]) -> Contest:
    parties = tuple(who for who in contest.parties if who.id not in ids)
    return replace(contest, parties=parties, actions=tuple(a for a in contest.actions if a.who.id not in ids))


def _open(state: Adventure) -> Contest:
    if state.contest is None:
        raise Refusal("No Contest is open. /contest start begins one.")
    return state.contest


def _ended(state: Adventure, contest: Contest, winners: tuple[Who, ...]) -> Outcome[Adventure]:
    stage = FreePlay(contest if winners and not contest.waiting else None)
    return Outcome(replace(state, stage=stage), [events.ContestEnded(contest, winners)])


def _oppose(state: Adventure, opposition: Opposition) -> Outcome[Adventure]:
    standing, ids = state.in_round().round.oppositions, {who.id for who in opposition.parties}
    for who in opposition.parties:
        if who.id not in state.on_stage:
            raise Refusal(
                "{name} is not in this Round. They can join it from “Other moves” in the panel's menu.",
                name=who.label,
            )
    if any({who.id for who in other.parties} == ids for other in standing):
        raise Refusal("Those characters are opposed in this Round already.")
    return Outcome(state.with_round(oppositions=(*standing, opposition)), [events.Opposed(opposition)])
