"""The closing questions. Each player's answer to a joint question is kept beside the other's."""

from dataclasses import replace
from functools import reduce
from typing import Any, get_args

from bot.games.breaking_the_ice import events, moves
from bot.games.breaking_the_ice.stages import Ending, Game
from bot.games.protocol import Outcome, Refusal, Seat, WrongSeat


def answer(game: Game, seat: Seat, move: moves.Answer) -> Outcome[Game]:
    ending, answered = game.at(Ending), []
    if move.by not in (None, seat):
        raise WrongSeat("Those are another player's answers.")
    for question in get_args(events.Question):
        given: list[tuple[str | None, Seat | None, Seat | None]] = [(getattr(move, question), None, seat)]
        if question == "fell_in_love":
            given += [(text, who, None) for who, text in enumerate(move.in_love)]
        for text, who, by in given:
            if text is not None and text != ending.text(question, who, by):
                answered.append(events.Answered(question, text, who, by))
    if not answered:
        raise Refusal("Nothing was different, so the answers are as they were.")
    return Outcome(replace(game, stage=reduce(with_answer, answered, ending)), answered)


def with_answer(ending: Ending, event: events.Answered) -> Ending:
    if event.who is not None:
        first, second = ending.in_love
        return replace(ending, in_love=(first, event.text) if event.who else (event.text, second))
    if event.by is None:
        changes: dict[str, Any] = {event.question: event.text}
        return replace(ending, **changes)
    others = (each for each in ending.joint if (each.question, each.by) != (event.question, event.by))
    return replace(ending, joint=(*others, event))


def close(game: Game) -> Outcome[Game]:
    game.at(Ending)
    return Outcome(game, [events.Closed()], ends=True)
