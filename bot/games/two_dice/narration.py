"""Where an adventure's events and state hold narration that was typed into a form."""

from collections.abc import Callable
from dataclasses import replace

from bot.games.protocol import Renarrate
from bot.games.two_dice import events
from bot.games.two_dice.stages import InRound, Line, Telling
from bot.games.two_dice.state import Adventure


def narrated(event: events.Event, change: Renarrate) -> events.Event:
    """What the Narrator has yet to post is a draft, and no part of the story."""
    match event:
        case events.SceneOpened():
            return replace(event, opening=change(event.opening, ""))
        case events.LinePosted(line):
            return replace(event, line=replace(line, narration=change(line.narration, "")))
        case events.RoundPosted():
            lines = (
                replace(line, narration=change(line.narration, "") if place >= event.already else "")
                for place, line in enumerate(event.lines)
            )
            return replace(event, lines=tuple(lines))
    return event


def reworded(state: Adventure, old: str, new: str) -> Adventure:
    stage = state.stage
    if not (old and isinstance(stage, Telling)):
        return state
    posted, rest = stage.round.lines[: stage.posted], stage.round.lines[stage.posted :]
    lines = (redrafted(line, lambda text: new if text == old else text) for line in posted)
    return state.with_round(lines=(*lines, *rest))


def redrafted(line: Line, change: Callable[[str], str]) -> Line:
    return replace(line, narration=change(line.narration)) if line.narration else line


def redrafted_state(state: Adventure, change: Callable[[str], str]) -> Adventure:
    if not isinstance(state.stage, InRound):
        return state
    return state.with_round(lines=tuple(redrafted(line, change) for line in state.stage.round.lines))
