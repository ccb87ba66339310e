"""What a Turn leaves in the channel."""

from collections.abc import Iterator

from bot.cogs.breaking_the_ice import dice_text
from bot.cogs.breaking_the_ice.couple import Couple
from bot.engine.change import Change
from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.stages import Game
from bot.games.breaking_the_ice.turn_state import Request, Turn
from bot.language import tr, trn
from bot.ui.message.screen import Screen
from bot.ui.message.text import bold, quote_from
from bot.ui.panel.presenter import Record, author_name


def records(change: Change[Game]) -> list[Record]:
    couple = Couple(change.table)
    told = Record(Screen("\n".join(_narration(change))), result=_result(couple, change))
    return [told, *(_turn_done(e) for e in change.events if isinstance(e, events.TurnEnded))]


def _narration(change: Change[Game]) -> Iterator[str]:
    """What was typed with an Ask or an award. It is posted at once, to stand above the partner's answer."""
    for event in change.events:
        told = event.request if isinstance(event, events.Asked) else event
        if isinstance(told, Request | events.Rolled) and told.note:
            yield quote_from(author_name(change), told.note)


def _result(couple: Couple, change: Change[Game]) -> str:
    """What the move came to, for the panel's first line."""
    before, after = change.before.state.stage, couple.game.stage
    if not isinstance(before, Turn):
        return ""
    if events.Declined() in change.events:
        return tr("{guide} declined, for now.", guide=bold(couple.player(before.guide)))
    if not isinstance(after, Turn):  # No picture shows the dice that ended it.
        rolled = any(isinstance(event, events.Rolled) for event in change.events)
        ended = next((event.turn for event in change.events if isinstance(event, events.TurnEnded)), None)
        return (
            "🎲 " + tr("No dice are left. The Turn had: {faces}", faces=dice_text.faces(ended.dice))
            if rolled and ended
            else ""
        )
    if not before.dice or before.dice == after.dice:
        return ""
    if won := after.successes - before.successes:
        return "🎲 " + trn("Just rolled: {n} more Success.", "Just rolled: {n} more Successes.", won)
    return "🎲 " + tr("Just rolled: no more Successes.")


def _turn_done(event: events.TurnEnded) -> Record:
    """A note in the margin. The log has the dice."""
    successes, turn = event.turn.successes, event.turn.number
    if event.gain == "attraction":
        note = "🌹 " + trn(
            "Turn {turn}: {n} Success. Attraction rises to **{level}**.",
            "Turn {turn}: {n} Successes. Attraction rises to **{level}**.",
            successes,
            turn=turn,
            level=event.attraction,
        )
    elif event.gain:
        note = "💞 " + trn(
            "Turn {turn}: {n} Success. A Compatibility: {name}",
            "Turn {turn}: {n} Successes. A Compatibility: {name}",
            successes,
            turn=turn,
            name=bold(event.compatibility),
        )
    else:
        note = "🍂 " + trn(
            "Turn {turn}: {n} Success, no gain.", "Turn {turn}: {n} Successes, no gain.", successes, turn=turn
        )
    return Record(Screen(f"-# {note}"), closes_panel=True)
