"""Two Dice as the engine sees it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from bot.games.following import DiceFollower, LoggedDice
from bot.games.protocol import Dice, Outcome, Renarrate, Rules, Seat, Tagged, WrongSeat
from bot.games.two_dice import (
    acting,
    backstage,
    calls,
    cast,
    contests,
    harm,
    house_rules,
    ids,
    journal,
    moves,
    narration,
    openings,
    players,
    recall,
    rounds,
    secrecy,
    undoing,
)
from bot.games.two_dice.character import NARRATOR
from bot.games.two_dice.events import Acted, Event, Journaled, ListEdited
from bot.games.two_dice.following import Follower
from bot.games.two_dice.moves import Move
from bot.games.two_dice.rewording import reworded
from bot.games.two_dice.stages import Acting, FreePlay
from bot.games.two_dice.state import Adventure
from bot.language import Text

NARRATOR_ONLY = Text("Only the Narrator can do that.")

_RULE_FOR: dict[type, Callable[[Adventure, Seat, Any, Dice], Outcome[Adventure]]] = {
    moves.Create: cast.create,
    moves.CreateNpcs: cast.create_npcs,
    moves.Edit: cast.edit,
    moves.Approve: cast.approve,
    moves.Retire: cast.retire,
    moves.Act: calls.act,
    moves.CallForRoll: calls.call_for_roll,
    moves.WithdrawCall: calls.withdraw,
    moves.RuleAhead: acting.rule_ahead,
    moves.Rule: acting.rule,
    moves.Reveal: acting.reveal,
    moves.StartContest: contests.start,
    moves.Decline: contests.decline,
    moves.SettleTie: contests.settle_tie,
    moves.CallOff: contests.call_off,
    moves.StartRounds: rounds.start,
    moves.Join: rounds.join,
    moves.StepOut: rounds.step_out,
    moves.Amend: rounds.amend,
    moves.Strike: rounds.strike,
    moves.Shift: rounds.shift,
    moves.DropHarm: rounds.drop_harm,
    moves.PostLine: rounds.post_line,
    moves.PostRound: rounds.post_round,
    moves.Harm: harm.harm,
    moves.ConfirmHarm: harm.confirm,
    moves.PickMark: harm.pick,
    moves.Heal: harm.heal,
    moves.SetHouseRules: house_rules.change,
    moves.BringOn: backstage.bring_on,
    moves.SendOff: backstage.send_off,
    moves.OpenScene: backstage.open_scene,
    moves.WriteNote: backstage.write_note,
    moves.DropNote: backstage.drop_note,
    moves.WriteInJournal: journal.write,
    moves.Offer: players.offer,
    moves.DropOffer: players.drop_offer,
    moves.Take: players.take,
    moves.TakeBack: players.take_back,
    moves.SetAway: players.set_away,
    moves.ActEach: acting.act_each,
    moves.Narrate: rounds.narrate,
    moves.TakeOut: harm.take_out,
    moves.HealGroup: harm.heal_group,
}


class TwoDice(Rules[Adventure, Move, Event]):
    key = "two_dice"
    name = "Two Dice"  # Not translated: it is a title.
    state_type: Any = Adventure
    move_type: Any = Move
    event_type: Any = Event
    lead_seats = frozenset({NARRATOR})
    lead_title = Text("Narrator")
    draft_kind = "list_edited"
    joint_writing = False

    def start(self, title: str) -> Adventure:
        return Adventure(title)

    def apply(self, state: Adventure, seat: Seat, move: Move, dice: Dice) -> Outcome[Adventure]:
        if seat != NARRATOR and isinstance(move, moves.NarratorMove):
            raise WrongSeat(NARRATOR_ONLY)
        return _RULE_FOR[type(move)](state, seat, move, dice)

    def open_moves(self, state: Adventure, seat: Seat) -> Sequence[Move]:
        return list(openings.open_moves(state, seat))

    def step(self, state: Adventure, move: Move) -> str:
        return openings.step(state, move)

    def must_agree(self, state: Adventure, seat: Seat, move: Move) -> frozenset[Seat]:
        """A Contest within a Round has no roll to decline, so its parties' players agree to it first."""
        if isinstance(move, moves.StartContest) and isinstance(state.stage, Acting) and seat != NARRATOR:
            return frozenset(c.who.seat for c in state.named(move.characters)) - frozenset(state.away)
        return frozenset()

    def is_correction(self, state: Adventure, move: Move) -> bool:
        if isinstance(move, moves.WriteInJournal):
            return journal.only_rewords(state, move)
        return isinstance(move, moves.Edit) and cast.only_rewords(state, move)

    def seats_newcomer(self, move: Move) -> bool:
        return isinstance(move, moves.Create | moves.Take)

    def seats_needed(self, state: Adventure) -> frozenset[Seat]:
        cast = (*state.characters, *state.offstage)
        owners = (seat for c in cast for seat in (c.who.seat, c.lent_by or NARRATOR))
        return self.awaited(state).union(owners, state.away)

    def awaited(self, state: Adventure) -> frozenset[Seat]:
        """The Narrator is awaited in place of a player who is away or a character yet to be approved."""
        picking = {NARRATOR if c.who.seat in state.away else c.who.seat for c in state.characters if c.owed}
        rolling = {NARRATOR if state.sits_out(c) else c.who.seat for c in state.waiting}
        called = {NARRATOR if state.sits_out(c) else c.who.seat for c in state.called}
        narrating = not rolling and not ((picking or called) and isinstance(state.stage, FreePlay))
        return frozenset(picking | rolling | called | ({NARRATOR} if narrating else set()))

    def awaited_after_posts(self, state: Adventure, posted: Mapping[Seat, int]) -> frozenset[Seat] | None:
        """In free play each player answers the Narrator's last post, and the Narrator answers theirs."""
        if not isinstance(state.stage, FreePlay) or self.rolling(state):
            return None
        narrated = posted.get(NARRATOR, 0)
        playing = {c.who.seat for c in state.characters if not state.sits_out(c)}
        silent = frozenset(seat for seat in playing if posted.get(seat, 0) < narrated)
        return silent | {NARRATOR} if max(posted.values()) > narrated else silent

    def plays_on(self, before: Adventure, after: Adventure, events: Sequence[Tagged]) -> bool:
        """Only a player character's roll gives the Narrator something new to tell."""
        return any(isinstance(event, Acted) and not event.action.who.npc for event in events)

    def in_secret(self, state: Adventure, move: Move) -> Move:
        return calls.in_secret(state, move) if isinstance(move, moves.Act) else move

    def rolling(self, state: Adventure) -> frozenset[Seat]:
        owing = (character for character in state.characters if character.owed)
        return frozenset(character.who.seat for character in (*owing, *state.waiting, *state.called))

    def rewind(self, current: Adventure, earlier: Adventure) -> Adventure:
        return secrecy.rewind(current, earlier)

    def keep_secrets(self, current: Adventure, rewound: Adventure) -> Adventure:
        return undoing.keep_secrets(current, rewound)

    def character_ids(self, state: Adventure) -> set[int]:
        return ids.in_use(state)

    def recalled(self, start: Adventure, events: Iterable[Event]) -> Adventure:
        return recall.recalled(start, events)

    def seen_by(self, state: Adventure, seat: Seat | None) -> Adventure:
        return secrecy.seen_by(state, seat)

    def event_seen_by(self, state: Adventure, event: Event, seat: Seat | None) -> Event | None:
        return event if secrecy.may_know(event, seat) else None

    def dice_follower(self, logged: LoggedDice) -> DiceFollower:
        return Follower(logged)

    def dice_told(self, event: Event) -> Iterable[tuple[str, int]]:
        return secrecy.dice_told(event)

    def hand_rolled(self, event: Event) -> Iterable[str]:
        return secrecy.hand_rolled(event)

    def narrated(self, event: Event, change: Renarrate) -> Event:
        return narration.narrated(event, change)

    def reworded(self, state: Adventure, topic: str, old: str, new: str) -> Adventure:
        return narration.reworded(state, old, new)

    def redrafted(self, event: Event, change: Callable[[str], str]) -> Event:
        return ListEdited(narration.redrafted(event.line, change)) if isinstance(event, ListEdited) else event

    def redrafted_state(self, state: Adventure, change: Callable[[str], str]) -> Adventure:
        return narration.redrafted_state(state, change)

    def forget(self, state: Adventure, seat: Seat) -> Outcome[Adventure]:
        return secrecy.forget(state, seat)

    def words_about(self, event: Event, seat: Seat) -> Iterable[str]:
        return secrecy.words_about(event, seat)

    def rewordings(self, event: Event) -> Mapping[str, str]:
        return (
            reworded(event.was.lines, event.entry.lines) if isinstance(event, Journaled) and event.was else {}
        )


RULES = TwoDice()
