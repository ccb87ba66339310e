"""Rounds: who is in them, the Narrator's list, and posting it."""

from dataclasses import replace

from bot.games.protocol import Dice, Outcome, Refusal, Seat, Tagged
from bot.games.two_dice import backstage, events, harm, moves
from bot.games.two_dice.action import leaders
from bot.games.two_dice.character import NARRATOR
from bot.games.two_dice.forecast import Forecast
from bot.games.two_dice.stages import Acting, Blow, FreePlay, Line, Opposition, Round, Telling
from bot.games.two_dice.state import Adventure


def start(state: Adventure, seat: Seat, move: moves.StartRounds, dice: Dice) -> Outcome[Adventure]:
    if state.contest:
        raise Refusal("A Contest is open. Finish it, or call it off from “Narrator's tools” in the menu.")
    if not isinstance(state.stage, FreePlay):
        raise Refusal("A Round is running already. /round resolve opens its list.")
    state, entrances = backstage.entering(state, move.characters)
    cast, encounter = state.named(move.characters), state.encounters + 1
    stage = Acting(Round(encounter, 1, tuple(character.id for character in cast)))
    started = events.RoundsStarted(encounter, tuple(character.who for character in cast))
    return Outcome(replace(state, stage=stage, encounters=encounter), [*entrances, started], summons=True)


def join(state: Adventure, seat: Seat, move: moves.Join, dice: Dice) -> Outcome[Adventure]:
    cast = state.in_round().round.cast
    state, entrances = backstage.entering(state, move.characters if seat == NARRATOR else ())
    new = tuple(c.who for c in state.controlled(seat, move.characters) if c.id not in cast)
    if not new:
        raise Refusal("They are in the Round already.")
    return Outcome(state.with_round(cast=(*cast, *(who.id for who in new))), [*entrances, events.Joined(new)])


def step_out(state: Adventure, seat: Seat, move: moves.StepOut, dice: Dice) -> Outcome[Adventure]:
    """An action that has been rolled stays in the list."""
    cast = state.in_round().round.cast
    leaving = tuple(c.who for c in state.controlled(seat, move.characters) if c.id in cast)
    if not leaving:
        raise Refusal("They are not in the Round.")
    after = state.with_round(cast=tuple(c for c in cast if c not in move.characters))
    return Outcome(after, [events.SteppedOut(leaving)])


def amend(state: Adventure, seat: Seat, move: moves.Amend, dice: Dice) -> Outcome[Adventure]:
    line = state.line(move.character)
    action = line.final.amended(move.ruling, move.type)
    narration = line.narration if move.narration is None else move.narration
    return _edited(
        state, replace(line, amended=None if action == line.action else action, narration=narration)
    )


def narrate(state: Adventure, seat: Seat, move: moves.Narrate, dice: Dice) -> Outcome[Adventure]:
    happened = []
    for character, narration in move.lines:
        if narration != state.line(character).narration:
            line = replace(state.line(character), narration=narration)
            state = state.with_line(line)
            happened.append(events.ListEdited(line))
    if not happened:
        raise Refusal("That is how the narration stands already.")
    return Outcome(state, happened)


def strike(state: Adventure, seat: Seat, move: moves.Strike, dice: Dice) -> Outcome[Adventure]:
    line = state.line(move.character)
    if line.struck == "removed":
        raise Refusal("{name} is out of the game, so their action stays struck.", name=line.who.label)
    return _edited(state, replace(line, struck="narrator" if move.struck else None))


def drop_harm(state: Adventure, seat: Seat, move: moves.DropHarm, dice: Dice) -> Outcome[Adventure]:
    return _edited(state, replace(state.line(move.character), blows=()))


def tied_neighbour(state: Adventure, line: Line, by: int) -> Line | None:
    lines = state.unposted
    place = lines.index(line) + by
    is_tied = 0 <= place < len(lines) and lines[place].action.initiative == line.action.initiative
    return lines[place] if is_tied else None


def shift(state: Adventure, seat: Seat, move: moves.Shift, dice: Dice) -> Outcome[Adventure]:
    line = state.line(move.character)
    other = tied_neighbour(state, line, move.by)
    if other is None:
        raise Refusal("Only actions with the same initiative can change places.")
    swap = {line.who.id: other, other.who.id: line}
    lines = tuple(swap.get(each.who.id, each) for each in state.in_round().round.lines)
    return Outcome(state.with_round(lines=lines), [events.ListEdited(line)])


def forecast(state: Adventure) -> tuple[Line, ...]:
    """The unposted lines as they will stand: which harm fills a track, and whose action that strikes."""
    return Forecast(state, state.unposted).lines


def verdicts(oppositions: tuple[Opposition, ...], lines: tuple[Line, ...]) -> tuple[events.Verdict, ...]:
    """Opposed actions are compared as they were rolled for the Round. A struck one is ignored."""
    standing = {line.who.id: line.final for line in lines if not line.struck}
    return tuple(
        events.Verdict(each, leaders([standing[who.id] for who in each.parties if who.id in standing]))
        for each in oppositions
    )


def post_line(state: Adventure, seat: Seat, move: moves.PostLine, dice: Dice) -> Outcome[Adventure]:
    place = state.in_round().posted + 1
    if not state.unposted:
        raise Refusal("No action is left to post. Go on to the next Round, or end.")
    state, line, happened = _post_next(state, dice)
    return Outcome(state, [events.LinePosted(line, place), *happened])


def post_round(state: Adventure, seat: Seat, move: moves.PostRound, dice: Dice) -> Outcome[Adventure]:
    closed = _closed(state)
    if not closed.round.lines and not move.last:
        raise Refusal("Nobody has acted yet. Wait for a roll, or end the Rounds.")
    happened: list[Tagged] = []
    while state.unposted:
        state, _, more = _post_next(state, dice)
        happened += more
    told = state.in_round().round
    decided = verdicts(told.oppositions, told.lines)
    posted = events.RoundPosted(
        told.encounter, told.number, told.lines, closed.posted, decided, closed.absent, move.last
    )
    stage = FreePlay() if move.last else Acting(Round(told.encounter, told.number + 1, told.cast))
    harm_waits = state.unconfirmed and state.unconfirmed.line is None
    after = replace(state, stage=stage, unconfirmed=state.unconfirmed if harm_waits else None)
    return Outcome(after, [posted, *happened], summons=not move.last)


def _edited(state: Adventure, line: Line) -> Outcome[Adventure]:
    if line in state.unposted:
        raise Refusal("That is how the line stands already.")
    return Outcome(state.with_line(line), [events.ListEdited(line)])


def _closed(state: Adventure) -> Telling:
    """Posting closes the rolls, and goes on without whoever has not made one."""
    stage = state.in_round()
    if isinstance(stage, Telling):
        return stage
    return Telling(stage.round, 0, tuple(character.who for character in state.waiting))


def _post_next(state: Adventure, dice: Dice) -> tuple[Adventure, Line, list[Tagged]]:
    line, stage = state.unposted[0], _closed(state)
    # It counts as posted before its harm lands, so an action that fells its own character stands.
    state = replace(state, stage=replace(stage, posted=stage.posted + 1))
    landed: list[Blow] = []
    happened: list[Tagged] = []
    for planned in () if line.struck else line.blows:
        if state.find(planned.who.id):
            state, blow, more = harm.land(state, planned, dice)
            landed.append(blow)
            happened += more
    line = replace(line, action=replace(line.final, hidden=False), amended=None, blows=tuple(landed))
    return state.with_line(line), line, happened
