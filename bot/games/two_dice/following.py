"""Counts each character's rolls and harms through a log, to learn the purpose of each face that it shows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.games.following import LoggedDice, ShownDie, require
from bot.games.protocol import Seat
from bot.games.two_dice import events
from bot.games.two_dice.acting import purposes
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import Track
from bot.games.two_dice.counts import OTHER_MARKS, Counts, Pair, either, harmed, healed, marked, numbers
from bot.games.two_dice.following_cast import OTHER_DICE, CastFollower
from bot.games.two_dice.following_real_dice import RealDiceFollower
from bot.games.two_dice.ledger import Ledger
from bot.games.two_dice.stages import InRound, Line
from bot.games.two_dice.state import Adventure

_Blows = tuple[tuple[int, Track, int | None], ...]
_Position = tuple[int, int, bool, _Blows, tuple[bool, int]]

_EVENTS_WITH_DICE = (
    events.Acted
    | events.AwaySet
    | events.ContestEnded
    | events.LinePosted
    | events.RoundPosted
    | events.Harmed
    | events.Marked
    | events.Fell
)


class Follower:
    def __init__(self, logged: LoggedDice) -> None:
        self._logged = logged
        self._ledger = Ledger(logged)
        self._cast = CastFollower(self._ledger)
        self._real_dice = RealDiceFollower(self._ledger)
        self._rollable_first = False
        self._posted: _Blows = ()
        """The harm in the lines of this Round that have been posted."""

    @property
    def position(self) -> _Position:
        in_ledger, real_dice = self._ledger.position, self._real_dice.position
        return in_ledger, self._cast.created, self._rollable_first, self._posted, real_dice

    def rewind(self, position: _Position, *, keeps_secrets: bool) -> None:
        in_ledger, self._cast.created, self._rollable_first, self._posted, real_dice = position
        self._real_dice.rewind(real_dice)
        self._ledger.rewind(in_ledger, keeps_secrets=keeps_secrets)

    def finish(self, state: Adventure) -> None:
        ledger, lines = self._ledger, state.stage.round.lines if isinstance(state.stage, InRound) else ()
        self._repeat(state.recent)
        self._repeat_staged([*_actions(lines), *(state.last_contest.actions if state.last_contest else ())])
        self._repeat_blows(lines[: len(lines) - len(state.unposted)])
        for character in () if self._logged.has_gaps else state.characters:
            counted = character.rolls + 1 in ledger.of(character.who).next_roll
            require(counted, "It gives a character another number of rolls than the log does.")
        offstage = [each for each in state.offstage if each.id in ledger.counts]
        departed = [
            each.character for each in state.departed if not ledger.lifetime[each.character.id].is_shared
        ]
        for character in (*state.characters, *offstage, *departed):
            require(
                numbers(character.marks) == numbers(ledger.of(character.who).character.marks), OTHER_MARKS
            )

    def follow(self, move: Sequence[events.Event], seat: Seat | None) -> None:
        if any(isinstance(event, events.Acted | events.Marked) for event in move):
            is_one_move = all(isinstance(event, _EVENTS_WITH_DICE) for event in move)
            require(is_one_move, "It does something that the rules never do in a move with dice.")
        for event in move:
            self._cast.follow(event, seat)
            self._follow(event, move, seat)

    def _follow(self, event: events.Event, move: Sequence[events.Event], seat: Seat | None) -> None:
        ledger = self._ledger
        match event:
            case events.RollableFirstSet(on):
                self._rollable_first = on
            case events.RealDiceSet(on):
                self._real_dice.switch(on=on)
            case events.Acted(action):
                self._act(event)
                self._real_dice.made(action, seat)
            case events.Harmed(who, owed):  # It names them as they were when the harm was put in the list.
                ledger.put(harmed(ledger.of(who), owed))
            case events.Marked(who):
                count = ledger.in_their_seat(who)
                ledger.put(marked(count, event, self._logged, rollable_first=self._rollable_first))
            case events.Healed(who):
                ledger.put(healed(ledger.in_their_seat(who), event))
            case events.Ruled(action) | events.Revealed(action):
                self._repeat([action])
            case events.ContestStarted(contest) | events.RolledAgain(contest) | events.ContestEnded(contest):
                self._repeat_staged(contest.actions)
            case events.ListEdited(line):
                self._repeat_staged(_actions([line]))
            case events.LinePosted(line):
                self._repeat_staged(_actions([line]))
                self._land(_blows([line]), move)
            case events.RoundPosted(lines=lines, already=already):
                self._repeat_staged(_actions(lines))
                self._repeat_blows(lines[:already])
                self._land(_blows(lines[already:]), move)
                self._posted = ()
                for line in lines:
                    ledger.put(replace(ledger.of(line.who), staged=frozenset()))

    def _act(self, event: events.Acted) -> None:
        action, count = event.action, self._ledger.in_their_seat(event.action.who)
        lifetime = self._ledger.lifetime[action.who.id]
        require(action.number >= count.next_roll.start, "The character had made that roll already.")
        is_again = action.number <= lifetime.rolls or self._logged.has_gaps
        require(_sides(action) in (lifetime.dice if is_again else count.dice), OTHER_DICE)
        counted = self._counted(count, action)
        for options in _shown(action, lifetime.seats if is_again else {action.who.seat}):
            self._logged.rolled(*options)
        if action.hidden and self._logged.has_gaps:  # Its undo may be hidden from the reader.
            counted = either(count, counted)
        lifetime.rolls = max(lifetime.rolls, action.number)
        lifetime.has_hidden_roll |= action.hidden
        is_staged = event.within in ("round", "contest")
        self._ledger.put(replace(counted, staged=frozenset({action.number})) if is_staged else counted)

    def _counted(self, count: Counts, action: Action) -> Counts:
        if action.number >= count.next_roll.stop:
            self._logged.skipped(2 * (action.number - count.next_roll[-1]))
        return replace(count, next_roll=range(action.number + 1, action.number + 2))

    def _repeat(self, actions: Iterable[Action]) -> None:
        for action in actions:
            count, lifetime = self._ledger.of(action.who), self._ledger.lifetime[action.who.id]
            require(_sides(action) in lifetime.dice, OTHER_DICE)
            self._real_dice.repeated(action)
            for options in _shown(action, lifetime.seats):
                self._logged.repeated(*options)
            was_hidden = self._logged.has_gaps and action.number >= count.next_roll.stop - 1
            if was_hidden and not lifetime.is_shared:
                self._ledger.put(self._counted(count, action))

    def _repeat_staged(self, actions: Iterable[Action]) -> None:
        for action in actions:
            is_staged = self._logged.has_gaps or action.number in self._ledger.of(action.who).staged
            require(is_staged, "It shows a roll that was not made for this Round or Contest.")
            self._repeat([action])

    def _land(self, blows: _Blows, move: Sequence[events.Event]) -> None:
        made = [(e.who.id, e.mark.track, e.mark.number) for e in move if isinstance(e, events.Marked)]
        require([blow for blow in blows if blow[-1] is not None] == made, OTHER_MARKS)
        self._posted += blows

    def _repeat_blows(self, lines: Iterable[Line]) -> None:
        """In the order in which they were posted. An erasure may have taken some out."""
        posted = iter(self._posted)
        require(all(blow in posted for blow in _blows(lines)), OTHER_MARKS)


def _blows(lines: Iterable[Line]) -> _Blows:
    return tuple((blow.who.id, blow.track, blow.number) for line in lines for blow in line.blows)


def _actions(lines: Iterable[Line]) -> list[Action]:
    return [action for line in lines for action in (line.action, line.amended) if action]


def _sides(action: Action) -> Pair:
    return action.action_die.sides, action.approach_die.sides


def _shown(action: Action, seats: Iterable[Seat]) -> Iterator[list[ShownDie]]:
    """For each of its two dice, what it is if it was rolled from each of the seats."""
    if action.by_hand:  # Real dice are in no roll.
        return
    named = [purposes(replace(action.who, seat=seat), action.number) for seat in sorted(seats)]
    for place, die in enumerate((action.action_die, action.approach_die)):
        yield [ShownDie(each[place], die.sides, die.face) for each in named]
