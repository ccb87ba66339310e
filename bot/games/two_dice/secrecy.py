"""What cannot be seen yet, what cannot be unseen, and what is to be forgotten."""

from dataclasses import replace

from bot.games.protocol import Seat
from bot.games.two_dice import cast, events
from bot.games.two_dice.character import NARRATOR
from bot.games.two_dice.stages import InRound, Line, Telling
from bot.games.two_dice.state import Adventure, Glimpse


def seen_by(state: Adventure, seat: Seat | None) -> Adventure:
    if seat == NARRATOR:
        return state
    if isinstance(state.stage, InRound):
        posted = state.stage.round.lines[: state.stage.posted]
        open_rolls = [Line(line.action, line.arrival) for line in state.unposted if not line.action.hidden]
        state = state.with_round(lines=(*posted, *sorted(open_rolls, key=lambda line: line.rank)))
    return replace(state, recent=tuple(a for a in state.recent if not a.hidden), unconfirmed=None)


def is_private(event: object) -> bool:
    if isinstance(event, events.Acted | events.Ruled):
        return event.action.hidden
    return isinstance(event, events.ListEdited | events.HarmWeighed)


def rewind(current: Adventure, earlier: Adventure) -> Adventure:
    """An undo takes back a roll, but not the sight of it."""
    rolls = {character.id: character.rolls for character in earlier.characters}
    undone = [
        Glimpse(c.id, c.who.seat, c.rolls, c.seen_type, c.action_die, c.approach_die)
        for c in current.characters
        if c.seen_type and c.rolls > rolls.get(c.id, 0)
    ]
    glimpses = {
        (seen.character, seen.number): seen for seen in (*earlier.glimpses, *current.glimpses, *undone)
    }
    return replace(earlier, glimpses=tuple(glimpses.values()))


def forget(state: Adventure, seat: Seat) -> Adventure:
    state = cast.without(state, {c.id for c in state.characters if c.who.seat == seat}).state
    if isinstance(state.stage, InRound):
        state = replace(state, stage=_forgetting(state.stage, seat))
    return replace(
        state,
        recent=tuple(action for action in state.recent if action.who.seat != seat),
        glimpses=tuple(seen for seen in state.glimpses if seen.seat != seat),
    )


def _forgetting(stage: InRound, seat: Seat) -> InRound:
    old = stage.round
    lines = tuple(
        replace(line, blows=tuple(blow for blow in line.blows if blow.who.seat != seat))
        for line in old.lines
        if line.who.seat != seat
    )
    oppositions = tuple(each for each in old.oppositions if all(who.seat != seat for who in each.parties))
    new = replace(old, lines=lines, oppositions=oppositions)
    if not isinstance(stage, Telling):
        return replace(stage, round=new)
    posted = sum(line.who.seat != seat for line in old.lines[: stage.posted])
    return Telling(new, posted, tuple(who for who in stage.absent if who.seat != seat))
