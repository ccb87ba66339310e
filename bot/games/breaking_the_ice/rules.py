"""Breaking the Ice as the engine sees it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any
from zlib import crc32

from bot.games.breaking_the_ice import (
    dates,
    editing,
    ending,
    narration,
    open_moves,
    recall,
    setup,
    turn,
    unmoved,
    waiting,
    webs,
)
from bot.games.breaking_the_ice import moves as m
from bot.games.breaking_the_ice.events import Event
from bot.games.breaking_the_ice.following import Follower
from bot.games.breaking_the_ice.sheet import PLAYERS
from bot.games.breaking_the_ice.stages import BetweenTurns, Game, Opening, Saves
from bot.games.breaking_the_ice.turn_state import Awards, Turn
from bot.games.following import DiceFollower, LoggedDice
from bot.games.protocol import Dice, Outcome, Renarrate, Rules, Seat, Tagged

_BOTH = frozenset(PLAYERS)
_ALWAYS_NEEDS_AGREEMENT = m.SetTone | m.PaceWebs | m.SkipWebs | m.SetSetting | m.SetHouseRules | m.Close


def _rolled_if_asked(begun: Outcome[Game], move: m.NextTurn | m.BeginLastDate, dice: Dice) -> Outcome[Game]:
    return dates.with_attraction(begun, dice) if move.roll else begun


def _end_date(game: Game, seat: Seat, move: m.EndDate, dice: Dice) -> Outcome[Game]:
    ended = dates.end_date(game)
    return dates.with_levels(ended, seat, dice) if move.roll and game.sheet.temporary else ended


_RULE_FOR: dict[type, Callable[[Game, Seat, Any, Dice], Outcome[Game]]] = {
    m.SetTone: lambda game, seat, move, dice: setup.set_tone(game, move),
    m.Describe: lambda game, seat, move, dice: setup.describe(game, move),
    m.AddWords: lambda game, seat, move, dice: webs.add_words(game, seat, move),
    m.SetWeb: lambda game, seat, move, dice: webs.set_web(game, move),
    m.Introduce: lambda game, seat, move, dice: webs.introduce(game, seat, move),
    m.PaceWebs: lambda game, seat, move, dice: webs.pace(game, move),
    m.SkipWebs: lambda game, seat, move, dice: webs.skip(game),
    m.RewordWeb: lambda game, seat, move, dice: webs.reword(game, move),
    m.SetTraits: lambda game, seat, move, dice: setup.set_traits(game, move),
    m.SetSetting: lambda game, seat, move, dice: setup.set_setting(game, move),
    m.Retell: lambda game, seat, move, dice: editing.retell(game, move),
    m.Correct: lambda game, seat, move, dice: editing.correct(game, move),
    m.SetHouseRules: lambda game, seat, move, dice: editing.set_house_rules(game, move),
    m.OpenDate: dates.open_date,
    m.RollAttraction: lambda game, seat, move, dice: turn.roll_attraction(game, dice),
    m.AwardBonus: lambda game, seat, move, dice: turn.award(
        game, seat, Awards(bonus=1), move.note, dice, post=move.post
    ),
    m.AwardRerolls: turn.award_rerolls,
    m.ShowCompatibility: turn.show_compatibility,
    m.Reward: turn.reward,
    m.Ask: turn.ask,
    m.Grant: turn.grant,
    m.Decline: lambda game, seat, move, dice: turn.decline(game, seat),
    m.HandOver: lambda game, seat, move, dice: turn.hand_over(game, seat),
    m.AddTrait: lambda game, seat, move, dice: turn.add_trait(game, seat, move),
    m.RaiseAttraction: lambda game, seat, move, dice: turn.raise_attraction(game, seat),
    m.MakeCompatibility: lambda game, seat, move, dice: turn.make_compatibility(game, seat, move),
    m.Stop: lambda game, seat, move, dice: turn.stop(game, seat),
    m.TellUnmoved: lambda game, seat, move, dice: unmoved.tell(game, seat, move),
    m.NextTurn: lambda game, seat, move, dice: _rolled_if_asked(dates.next_turn(game), move, dice),
    m.EndDate: _end_date,
    m.RollLevels: lambda game, seat, move, dice: dates.roll_levels(game, seat, dice),
    m.SaveLevel: dates.save_level,
    m.LetFade: lambda game, seat, move, dice: dates.let_fade(game),
    m.BeginLastDate: lambda game, seat, move, dice: _rolled_if_asked(dates.begin_last_date(game), move, dice),
    m.RollFinalLevels: lambda game, seat, move, dice: dates.roll_final_levels(game, seat, dice),
    m.Answer: lambda game, seat, move, dice: ending.answer(game, seat, move),
    m.Close: lambda game, seat, move, dice: ending.close(game),
}


class BreakingTheIce(Rules[Game, m.Move, Event]):
    key = "breaking_the_ice"
    name = "Breaking the Ice"  # Not translated: it is a title.
    state_type: Any = Game
    move_type: Any = m.Move
    event_type: Any = Event
    lead_seats = _BOTH
    joint_writing = True

    def start(self, title: str) -> Game:
        return Game()

    def apply(self, state: Game, seat: Seat, move: m.Move, dice: Dice) -> Outcome[Game]:
        return unmoved.remembered(state, _RULE_FOR[type(move)](state, seat, move, dice))

    def open_moves(self, state: Game, seat: Seat) -> Sequence[m.Move]:
        return open_moves.open_moves(state, seat)

    def awaited(self, state: Game) -> frozenset[Seat]:
        return waiting.awaited(state)

    def awaited_after_posts(self, state: Game, posted: Mapping[Seat, int]) -> frozenset[Seat] | None:
        return waiting.after_posts(state, posted)

    def plays_on(self, before: Game, after: Game, events: Sequence[Tagged]) -> bool:
        return waiting.plays_on(before, after)

    def dice_follower(self, logged: LoggedDice) -> DiceFollower:
        return Follower(logged)

    def step(self, state: Game, move: m.Move) -> str:
        if isinstance(move, m.Correct) and move.compatibilities is not None:
            # It replaces the whole list, so it must lapse if one of them is reworded meanwhile.
            names = "\n".join(state.sheet.compatibilities)
            return f"{_step_in_game(state, move)}c{crc32(names.encode()):x}"
        # These two may be proposed at one stage and agreed at a later one.
        if isinstance(move, m.SetSetting) and not state.has_reached(Opening):
            return "1.setting"
        if isinstance(move, m.SetHouseRules) and editing.is_between_turns(state):
            return "between"
        return _step_in_game(state, move)

    def must_agree(self, state: Game, seat: Seat, move: m.Move) -> frozenset[Seat]:
        match move:
            case m.EndDate():
                agreed = state.at(BetweenTurns).played < dates.USUAL_TURNS
            case m.Correct():
                agreed = editing.changes_numbers(state.sheet, move)
            case m.SetTraits():
                agreed = setup.starts_unusually(state, move)
            case _:
                agreed = isinstance(move, _ALWAYS_NEEDS_AGREEMENT)
        return _BOTH if agreed else frozenset()

    def subject(self, state: Game, move: m.Move) -> str:
        return editing.subject(state.sheet, move)

    def is_correction(self, state: Game, move: m.Move) -> bool:
        return narration.may_follow_ending(move) or editing.only_rewords(state, move)

    def recalled(self, start: Game, events: Iterable[Event]) -> Game:
        return recall.recalled(start, events)

    def narrated(self, event: Event, change: Renarrate) -> Event:
        return narration.narrated(event, change)

    def reworded(self, state: Game, topic: str, old: str, new: str) -> Game:
        return narration.reworded(state, topic, old, new)

    def as_narrated_once(
        self, event: Event, earlier: Sequence[Event], by: Seat | None, *, marks_quotations: bool
    ) -> tuple[Event, Seat | None]:
        return narration.as_narrated_once(event, earlier, by, marks_quotations=marks_quotations)

    def forget(self, state: Game, seat: Seat) -> Outcome[Game]:
        """Both players wrote all of it."""
        return Outcome(Game(), [])


def _step_in_game(game: Game, move: m.Move) -> str:
    match stage := game.stage:
        case Turn():
            return f"{stage.date}.{stage.number}{_within_turn(stage, move)}"
        case BetweenTurns():
            return f"{stage.date}.{stage.played}+"
        case Saves() if isinstance(move, m.LetFade):
            return f"{stage.date}.saves{stage.tries_left}"
    return f"{len(game.sheet.arc) + 1}.{stage.kind}"


def _within_turn(turn: Turn, move: m.Move) -> str:
    """What tells a second press from the first, for moves that a Turn allows more than once."""
    match move:
        case m.AwardBonus():
            return f"b{len(turn.bonus)}"
        case m.AwardRerolls():
            return f"r{turn.rerolled}"
        case m.Reward():
            return f"b{len(turn.bonus)}r{turn.rerolled}"
        case m.Grant() | m.Decline() | m.HandOver():
            return f"x{turn.exchanges}"
    return ""


RULES: Rules[Game, m.Move, Event] = BreakingTheIce()
