"""Whom the game waits on."""

from bot.games.breaking_the_ice import setup, webs
from bot.games.breaking_the_ice import stages as at
from bot.games.breaking_the_ice.sheet import PLAYERS, other
from bot.games.breaking_the_ice.turn_state import Turn
from bot.games.protocol import Seat


def awaited(game: at.Game) -> frozenset[Seat]:
    stage = game.stage
    match stage:
        case Turn():
            return frozenset({stage.guide if stage.with_guide else stage.active})
        case at.BetweenTurns():  # Whoever played the scene brings it to a close.
            return frozenset({other(stage.next_active)})
        case at.Webs(to_paste=()):
            return frozenset(seat for seat in PLAYERS if webs.webs_awaiting(game.sheet, seat))
        case at.Ending() if not stage.answered:
            return frozenset(seat for seat in PLAYERS if not stage.answered_for(seat))
    return frozenset(setup.unfinished(game) or PLAYERS)
