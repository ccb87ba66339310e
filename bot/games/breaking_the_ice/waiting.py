"""Whom the game waits on."""

from collections.abc import Mapping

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


def after_posts(game: at.Game, posted: Mapping[Seat, int]) -> frozenset[Seat] | None:
    """Whoever posted last hands over to their partner. One account in both seats hands over to nobody."""
    if _needs_more_than_a_post(game):
        return None
    behind = frozenset(seat for seat in PLAYERS if posted.get(seat, 0) < posted.get(other(seat), 0))
    return behind or awaited(game)


def _needs_more_than_a_post(game: at.Game) -> bool:
    """Chat fills in no form, and answers no request."""
    match stage := game.stage:
        case Turn():
            return stage.request is not None
        case at.Ending():
            return not stage.answered
    return not game.has_reached(Turn)


def plays_on(before: at.Game, after: at.Game) -> bool:
    """An edit to the sheet is beside the play, and so is telling how a finished Turn leaves the two.

    Nor is a post answered by the Attraction dice or a Compatibility's first: it still awaits its reward.
    """
    match before.stage, after.stage:
        case Turn(attraction=()), Turn(attraction=(_, *_), is_rewarded=False):
            return False
        case Turn() as old, Turn() as new if len(new.to_affirm) > len(old.to_affirm):
            return False
        case at.BetweenTurns(), at.BetweenTurns():
            return False
        case at.Doubts(), at.Doubts():
            return before.sheet.doubts != after.sheet.doubts
    return before.stage != after.stage
