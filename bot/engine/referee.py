"""Decides what a move does to a table: who may make it, and whether it must be agreed first."""

from dataclasses import dataclass, replace
from typing import Any

from bot.engine import events, moves, safety, seats
from bot.engine.dice import TrialDice
from bot.engine.effect import NOT_SEATED, Effect, Stale, by, in_play, seated
from bot.engine.events import Author
from bot.engine.formats import formats
from bot.engine.table import Actor, Proposal, Sitter, Table
from bot.games.protocol import Dice, Refusal, Seat, Tagged


def step_of(table: Table[Any], move: Tagged) -> str:
    """What a button or Proposal for `move` is tied to."""
    if isinstance(move, moves.Undo):
        return "".join(str(point.version) for point in table.body.undo_points[-1:])
    return "" if isinstance(move, moves.TableMove) else table.rules.step(table.state, move)


def proposed_move(table: Table[Any]) -> Tagged | None:
    proposal = table.body.proposal
    return formats(table.rules).read_move(proposal.move) if proposal else None


@dataclass(frozen=True)
class Referee:
    table: Table[Any]
    dice: Dice
    earlier: Any = None
    """The state that an undo would restore, if the move may be one."""

    def decide(self, actor: Actor, move: Tagged, seat: Seat | None = None) -> Effect:
        if self.table.ended:
            raise Refusal("This game has ended. /table keepsake tells its story.")
        if isinstance(move, moves.Agree):
            return self._agree(actor, self._proposal(move.proposal))
        if isinstance(move, moves.Withdraw):
            return self._withdraw(actor, self._proposal(move.proposal))
        proposal = self.table.body.proposal
        if proposal and actor.user_id in proposal.waiting and move == proposed_move(self.table):
            return self._agree(actor, proposal)
        trial = replace(self, dice=TrialDice())._effect(actor, move, seat)
        if waiting := trial.agreers - {actor.user_id}:
            return self._propose(actor, move, trial, waiting)
        return _without_lapsed_proposal(self._effect(actor, move, seat), actor)

    def _effect(self, actor: Actor, move: Tagged, seat: Seat | None) -> Effect:
        table = self.table
        match move:
            case moves.Undo():
                return self._undo(actor)
            case moves.Pause():
                return safety.pause(table, actor)
            case moves.Resume():
                return safety.resume(table, actor)
            case moves.AddLimits():
                return safety.add_limits(table, actor, move)
            case moves.RemoveLimit():
                return safety.remove_limit(table, actor, move)
            case moves.SetRating(rating):
                return safety.rate(table, actor, rating)
            case moves.Leave():
                return seats.leave(table, actor)
            case moves.TakeSeat():
                return seats.take(table, actor, move)
            case moves.GiveSeat():
                return seats.give(table, actor, move)
            case moves.SetReminder():
                return seats.set_reminder(table, actor, move)
            case moves.KeepMoment():
                return seats.keep_moment(table, actor, move)
            case moves.End():
                return seats.end(table, actor)
        return self._game_move(actor, move, seat)

    def _game_move(self, actor: Actor, move: Tagged, seat: Seat | None) -> Effect:
        """Tries the move from each seat that the account holds, or only from `seat`."""
        table = self.table
        held = [s for s in table.seats_of(actor.user_id) if seat in (None, s)]
        if table.rules.seats_newcomer(move) and set(table.seats_of(actor.user_id)) <= table.rules.hosts:
            held.append(len(table.body.sitters))
        if not held:
            raise Refusal("That is for another player." if actor.user_id in table.users else NOT_SEATED)
        in_play(table)
        refusals = []
        for candidate in held:
            try:
                return self._from_seat(actor, move, candidate)
            except Refusal as refusal:
                refusals.append(refusal)
        raise refusals[-1]

    def _from_seat(self, actor: Actor, move: Tagged, seat: Seat) -> Effect:
        table, rules = self.table, self.table.rules
        outcome = rules.apply(table.state, seat, move, self.dice)
        after, happened = replace(table, state=outcome.state, ended=outcome.ends), list(outcome.events)
        if seat == len(table.body.sitters):
            after = after.with_sitter(seat, Sitter(actor.user_id, actor.name))
        if outcome.rating:
            safety.check_rating(outcome.rating, actor)
            after = after.but(rating=outcome.rating)
            happened.append(events.Rated(outcome.rating))
        if outcome.ends:
            happened.append(events.Ended())
        agreers = table.users_at(rules.must_agree(table.state, seat, move))
        author = Author(actor.user_id, actor.name, seat)
        return Effect(after, happened, author, agreers, undoable=True, summons=outcome.summons)

    def _undo(self, actor: Actor) -> Effect:
        table = self.table
        seated(table, actor)
        in_play(table)
        if not table.body.undo_points:
            raise Refusal("There is no move left to undo.")
        *kept, point = table.body.undo_points
        agreers: frozenset[int] = frozenset()
        if point.user_id != actor.user_id:
            agreers = table.users_at(table.rules.hosts)
            if any(table.body.sitters[s].user_id is None for s in table.rules.hosts):
                raise Refusal("That undo needs agreement from a seat that is empty. /table seat fills it.")
        after = table.but(undos=table.body.undos + 1, undo_points=tuple(kept), proposal=None)
        if self.earlier is not None:
            after = replace(after, state=table.rules.rewind(table.state, self.earlier))
        return Effect(after, [events.Undone(point.version)], by(table, actor), agreers)

    def _proposal(self, number: int) -> Proposal:
        proposal = self.table.body.proposal
        if proposal is None or proposal.number != number:
            raise Stale("That proposal has been settled or withdrawn.")
        return proposal

    def _propose(self, actor: Actor, move: Tagged, trial: Effect, waiting: frozenset[int]) -> Effect:
        table, standing = self.table, self.table.body.proposal
        if standing and move == proposed_move(table):
            raise Refusal("That is proposed already, and waits for agreement.")
        counters = standing and standing.move["kind"] == move.kind and actor.user_id in table.users
        if standing and not counters:
            raise Refusal("Another proposal is waiting on the panel. Agree to it or turn it down first.")
        seat = trial.author.seat if trial.undoable and trial.author else None
        stored = formats(table.rules).move.dump_python(move, mode="json")
        proposal = Proposal(
            table.version + 1, stored, step_of(table, move), actor.user_id, actor.name, seat, tuple(waiting)
        )
        return Effect(table.but(proposal=proposal), [events.Proposed()], by(table, actor))

    def _agree(self, actor: Actor, proposal: Proposal) -> Effect:
        table = self.table
        if actor.user_id == proposal.user_id:
            raise Refusal("This is your own proposal: it waits for someone else to agree.")
        if actor.user_id not in proposal.waiting:
            raise Refusal("This proposal is not waiting for you.")
        if waiting := tuple(user for user in proposal.waiting if user != actor.user_id):
            return Effect(
                table.but(proposal=replace(proposal, waiting=waiting)), [events.Agreed()], by(table, actor)
            )
        effect = replace(self, table=table.but(proposal=None))._as_proposed(proposal, actor)
        return replace(effect, events=[events.Agreed(), *effect.events])

    def _as_proposed(self, proposal: Proposal, actor: Actor) -> Effect:
        # If it took a moderator to propose this, that was checked then.
        proposer = replace(actor, user_id=proposal.user_id, name=proposal.name, moderator=True)
        return self._effect(proposer, formats(self.table.rules).read_move(proposal.move), proposal.seat)

    def _withdraw(self, actor: Actor, proposal: Proposal) -> Effect:
        declined = actor.user_id != proposal.user_id
        if declined and actor.user_id not in proposal.waiting and not self.table.is_host(actor.user_id):
            raise Refusal("This proposal is not waiting for you.")
        return Effect(self.table.but(proposal=None), [events.Withdrawn(declined)], by(self.table, actor))


def _without_lapsed_proposal(effect: Effect, actor: Actor) -> Effect:
    """A Proposal lapses when play moves past it, or when the people at the table change."""
    table, proposal, move = effect.table, effect.table.body.proposal, proposed_move(effect.table)
    if proposal is None or move is None:
        return effect
    reseated = any(isinstance(event, events.SeatLeft | events.SeatTaken) for event in effect.events)
    try:
        Referee(table.but(paused_by=None), TrialDice())._as_proposed(
            proposal, replace(actor, age_restricted=True)
        )
    except Refusal:
        lapsed = True
    else:
        lapsed = reseated or table.ended or step_of(table, move) != proposal.step
    return replace(effect, table=table.but(proposal=None)) if lapsed else effect
