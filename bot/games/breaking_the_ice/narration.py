"""Where a romance's events and state hold narration that was typed into a form."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import get_args

from bot.games.breaking_the_ice import events, moves
from bot.games.breaking_the_ice.ending import with_answer
from bot.games.breaking_the_ice.sheet import DATES, MOST_TURNS, other
from bot.games.breaking_the_ice.stages import Ending, Game
from bot.games.breaking_the_ice.turn_state import Turn
from bot.games.breaking_the_ice.unmoved import gainless_turns, with_told
from bot.games.protocol import Renarrate, Seat
from bot.games.text import PROSE_LIMIT, tidy


def _answer_topic(question: events.Question, who: Seat | None, by: Seat | None) -> str:
    if by is not None:
        return f"{question} by {by}"  # Not translated: a topic is stored.
    return question if who is None else f"{question} {who}"


def _unmoved_topic(date: int, turn: int) -> str:
    return f"unmoved {date}.{turn}"  # Not translated: a topic is stored.


QUESTIONS: dict[str, tuple[events.Question, Seat | None, Seat | None]] = {
    _answer_topic(question, who, by): (question, who, by)
    for question in get_args(events.Question)
    for who, by in ((None, None), (0, None), (1, None), (None, 0), (None, 1))
}
"""By the topic of their answers: the question, whom it is about, and whose answer it is."""
TURNS = {_unmoved_topic(*key): key for key in product(range(1, DATES + 1), range(1, MOST_TURNS + 1))}
"""By the topic of how they leave the two."""


def may_follow_ending(move: moves.Move) -> bool:
    """A form may have been open as the story closed. These roll no die and change no sheet."""
    return isinstance(move, moves.Answer | moves.TellUnmoved)


def narrated(event: events.Event, change: Renarrate) -> events.Event:
    match event:
        case events.Asked(request):
            return events.Asked(replace(request, note=change(request.note, "")))
        case events.Rolled():
            return replace(event, note=change(event.note, ""))
        case events.UnmovedTold(date, number, _, text):
            return replace(event, text=change(text, _unmoved_topic(date, number)))
        case events.SaveTried() | events.LateSetback():
            return replace(event, narration=change(event.narration, ""))
        case events.Answered(question, text, who, by):
            return replace(event, text=change(text, _answer_topic(question, who, by)))
    return event


def reworded(game: Game, topic: str, old: str, new: str) -> Game:
    if topic in TURNS:
        turn = gainless_turns(game).get(TURNS[topic])
        return with_told(game, TURNS[topic], new) if turn and turn.told == old else game
    match stage := game.stage:
        case Turn() if stage.request and not topic and old and old in stage.request.note:
            note = tidy(stage.request.note.replace(old, new, 1), lines=True)[:PROSE_LIMIT]
            stage = replace(stage, request=replace(stage.request, note=note))
        case Ending() if topic in QUESTIONS and old == stage.text(*QUESTIONS[topic]):
            question, who, by = QUESTIONS[topic]
            stage = with_answer(stage, events.Answered(question, new, who, by))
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
