"""How a Turn with no gain leaves the two. It can be told however far play has gone on since."""

from dataclasses import replace

from bot.games.breaking_the_ice import events, moves
from bot.games.breaking_the_ice.sheet import other
from bot.games.breaking_the_ice.stages import BetweenTurns, GainlessTurn, Game
from bot.games.protocol import Outcome, Refusal, Seat, WrongSeat
from bot.games.text import required
from bot.language import Text

TurnKey = tuple[int, int]
"""A Turn's Date and number."""


def tell(game: Game, seat: Seat, move: moves.TellUnmoved) -> Outcome[Game]:
    turn = may_tell(game, (seat,), move.turn)
    required(move.narration, Text("How it leaves them is blank. Write something there."))
    if move.narration == turn.told:
        raise Refusal("Nothing was different, so it stands as you told it.")
    told = events.UnmovedTold(turn.date, turn.number, seat, move.narration)
    return Outcome(with_told(game, turn.key, move.narration), [told])


def may_tell(game: Game, seats: tuple[Seat, ...], key: TurnKey | None) -> GainlessTurn:
    turns = gainless_turns(game)
    turn = turns.get(key) if key else next(reversed(turns.values()), None)
    if turn is None:
        raise Refusal("That is for a Turn that has ended with no gain. This one had a gain, or is not over.")
    if turn.active not in seats:
        raise WrongSeat("It is the Active Player of that Turn who tells how it leaves them.")
    return turn


def gainless_turns(game: Game) -> dict[TurnKey, GainlessTurn]:
    turns, stage = {each.key: each for each in game.gainless}, game.stage
    if isinstance(stage, BetweenTurns) and not stage.gained:
        latest = GainlessTurn(stage.date, stage.played, other(stage.next_active), stage.unmoved)
        turns[latest.key] = latest
    return turns


def with_told(game: Game, key: TurnKey, text: str) -> Game:
    if isinstance(stage := game.stage, BetweenTurns) and (stage.date, stage.played) == key:
        stage = replace(stage, unmoved=text)
    turns = (replace(each, told=text) if each.key == key else each for each in game.gainless)
    return replace(game, stage=stage, gainless=tuple(turns))


def remembered(before: Game, outcome: Outcome[Game]) -> Outcome[Game]:
    """A move to another stage builds its game afresh, which would forget the Turns that had no gain."""
    turns = tuple(gainless_turns(before).values())
    match outcome.events:
        case [events.UnmovedTold()]:
            return outcome
        case [*_, events.TurnEnded(gain=None)]:
            turns = tuple(replace(each, told="") for each in turns)
    return replace(outcome, state=replace(outcome.state, gainless=turns))
