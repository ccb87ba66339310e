"""Where a romance's events and state hold narration that was typed into a form."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.recall import ending_after
from bot.games.breaking_the_ice.sheet import PLAYERS, other
from bot.games.breaking_the_ice.stages import BetweenTurns, Ending, Game
from bot.games.breaking_the_ice.turn_state import Turn
from bot.games.protocol import Renarrate, Seat
from bot.games.text import PROSE_LIMIT, tidy


def _answer_topic(question: events.Question, who: Seat | None) -> str:
    return question if who is None else f"{question} {who}"


def _unmoved_topic(date: int, turn: int) -> str:
    return f"unmoved {date}.{turn}"  # Not translated: a topic is stored.


QUESTIONS: dict[str, tuple[events.Question, Seat | None]] = {
    _answer_topic(question, who): (question, who)
    for question in get_args(events.Question)
    for who in (None, *PLAYERS)
}
"""By the topic of their answers."""


def narrated(event: events.Event, change: Renarrate) -> events.Event:
    match event:
        case events.Asked(request):
            return events.Asked(replace(request, note=change(request.note, "")))
        case events.Rolled():
            return replace(event, note=change(event.note, ""))
        case events.UnmovedTold(date, number, _, text):
            return replace(event, text=change(text, _unmoved_topic(date, number)))
        case events.Answered(question, text, who):
            return replace(event, text=change(text, _answer_topic(question, who)))
    return event


def reworded(game: Game, topic: str, old: str, new: str) -> Game:
    match stage := game.stage:
        case Turn() if stage.request and not topic and old and old in stage.request.note:
            note = tidy(stage.request.note.replace(old, new, 1), lines=True)[:PROSE_LIMIT]
            stage = replace(stage, request=replace(stage.request, note=note))
        case BetweenTurns(date, played) if (topic, old) == (_unmoved_topic(date, played), stage.unmoved):
            stage = replace(stage, unmoved=new)
        case Ending() if topic in QUESTIONS:
            question, who = QUESTIONS[topic]
            if old == (getattr(stage, question) if who is None else stage.in_love[who]):
                stage = ending_after(stage, events.Answered(question, new, who))
    return replace(game, stage=stage)


def added_to(earlier: str, note: str) -> str:
    """Asking again offers the last narration, to add to."""
    added = note.removeprefix(earlier)
    return added.lstrip(".,;: \n") if added != note and not added[:1].isalnum() else note


def as_narrated_once(
    event: events.Event, earlier: Sequence[events.Event], by: Seat | None, *, marks_quotations: bool
) -> tuple[events.Event, Seat | None]:
    """Earlier releases copied an Ask's narration to its dice, and a rewarded post into the award."""
    if not isinstance(event, events.Asked | events.Rolled):
        return event, None
    active, asked = None if by is None else other(by), ""
    for each in earlier:
        if isinstance(each, events.TurnBegan):
            active, asked = each.active, ""
        elif isinstance(each, events.Asked):
            asked = each.request.note
    if isinstance(event, events.Asked):
        return events.Asked(replace(event.request, note=added_to(asked, event.request.note))), None
    if event.note == asked:
        return replace(event, note=""), None
    # Release 1.0.0 did not tell a rewarded post from a Guide's reason, so either may be the other's words.
    return event, active if event.quoted or not marks_quotations else None
