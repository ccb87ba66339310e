"""Characters coming into the game, changing, and leaving it."""

from collections.abc import Collection
from dataclasses import replace

from bot.games.protocol import Dice, Outcome, Refusal, Seat, WrongSeat
from bot.games.text import required
from bot.games.two_dice import contests, events, moves
from bot.games.two_dice.character import NARRATOR, Character, Track, Who, slots
from bot.games.two_dice.limits import MOST_CHARACTERS, MOST_IN_SCENE
from bot.games.two_dice.names import folded
from bot.games.two_dice.stages import FreePlay, InRound
from bot.games.two_dice.state import Adventure


def create(state: Adventure, seat: Seat, move: moves.Create, dice: Dice) -> Outcome[Adventure]:
    if seat == NARRATOR:
        raise WrongSeat("The Narrator's characters are NPCs.")
    who = Who(_next_id(state), seat, required(move.name, "The name"))
    # Whoever undoes their way back past a roll gets the same character, and so the same faces.
    if seen := next((g for g in state.glimpses if g.seat == seat and not state.find(g.character)), None):
        who = replace(who, id=seen.character)
        if (move.action_die, move.approach_die) != (seen.action_die, seen.approach_die):
            raise Refusal(
                f"Your undone character's roll has been seen, so keep their d{seen.action_die} Action die "
                f"and d{seen.approach_die} Approach die. The Narrator can change them afterwards."
            )
    return _added(state, [Character(who, move.action_die, move.approach_die, move.looks)])


def create_npcs(state: Adventure, seat: Seat, move: moves.CreateNpcs, dice: Dice) -> Outcome[Adventure]:
    name = required(move.name, "The name")
    if not 1 <= move.count <= MOST_IN_SCENE:
        raise Refusal(f"Make from 1 to {MOST_IN_SCENE} NPCs at a time.")
    like = [c.who for c in state.characters if c.who.npc and folded(c.who.name) == folded(name)]
    last = max((max(who.ordinal, 1) for who in like), default=0)
    ordinals = range(last + 1, last + 1 + move.count) if like or move.count > 1 else [0]
    name = like[0].name if like else name
    if lone := next((who for who in like if not who.ordinal), None):  # The bare name now means the group.
        first = replace(lone, ordinal=1)
        _check_name(state, first)
        state = state.with_characters(replace(state.character(lone.id), who=first))
    whos = [Who(id_, NARRATOR, name, ordinal) for id_, ordinal in enumerate(ordinals, _next_id(state))]
    return _added(state, [Character(w, move.action_die, move.approach_die, move.looks, True) for w in whos])


def edit(state: Adventure, seat: Seat, move: moves.Edit, dice: Dice) -> Outcome[Adventure]:
    (old,) = state.controlled(seat, [move.character])
    who = old.who
    if move.name is not None and move.name != who.name:
        who = replace(who, name=required(move.name, "The name"), ordinal=0)
        _check_name(state, who)
    action_die, approach_die = move.action_die or old.action_die, move.approach_die or old.approach_die
    if (action_die, approach_die) != (old.action_die, old.approach_die):
        _check_dice(state, seat, old, action_die, approach_die)
        glimpses = (
            replace(seen, action_die=action_die, approach_die=approach_die)
            if seen.character == old.id
            else seen
            for seen in state.glimpses
        )
        state = replace(state, glimpses=tuple(glimpses))
    looks = old.looks if move.looks is None else move.looks
    new = replace(old, who=who, action_die=action_die, approach_die=approach_die, looks=looks)
    if new == old:
        raise Refusal(f"Nothing about {old.label} was changed.")
    new = replace(new, approved=old.approved and seat == NARRATOR)
    return Outcome(state.with_characters(new), [events.Edited(new)])


def approve(state: Adventure, seat: Seat, move: moves.Approve, dice: Dice) -> Outcome[Adventure]:
    character = state.character(move.character)
    if character.approved:
        raise Refusal(f"{character.label} is approved already.")
    return Outcome(state.with_characters(replace(character, approved=True)), [events.Approved(character.who)])


def retire(state: Adventure, seat: Seat, move: moves.Retire, dice: Dice) -> Outcome[Adventure]:
    leaving = state.controlled(seat, move.characters)
    after = without(state, {character.id for character in leaving})
    return replace(after, events=[events.Retired(tuple(c.who for c in leaving)), *after.events])


def without(state: Adventure, ids: Collection[int]) -> Outcome[Adventure]:
    """Takes characters out of the game, and out of whatever they were in the middle of."""
    outcome = _off_stage(state, ids)
    state, harm = outcome.state, outcome.state.unconfirmed
    state = replace(
        state,
        characters=tuple(character for character in state.characters if character.id not in ids),
        glimpses=tuple(glimpse for glimpse in state.glimpses if glimpse.character not in ids),
        unconfirmed=None if harm and any(target in ids for target in harm.characters) else harm,
    )
    return replace(outcome, state=state)


def _off_stage(state: Adventure, ids: Collection[int]) -> Outcome[Adventure]:
    if isinstance(state.stage, InRound):
        for line in state.unposted:
            blows = tuple(blow for blow in line.blows if blow.who.id not in ids)
            struck = "removed" if line.who.id in ids else line.struck
            if (blows, struck) != (line.blows, line.struck):
                state = state.with_line(replace(line, blows=blows, struck=struck))
        return Outcome(state.with_round(cast=tuple(c for c in state.on_stage if c not in ids)), [])
    if not any(character in ids for character in state.on_stage):
        return Outcome(state, [])
    if state.contest:
        return contests.judged(state, contests.without(state.contest, ids))
    return Outcome(replace(state, stage=FreePlay()), [])


def _next_id(state: Adventure) -> int:
    return max([state.created, *(glimpse.character for glimpse in state.glimpses)]) + 1


def _added(state: Adventure, new: list[Character]) -> Outcome[Adventure]:
    if len(state.characters) + len(new) > MOST_CHARACTERS:
        raise Refusal(
            f"A table holds {MOST_CHARACTERS} characters in play, and has {len(state.characters)}. "
            "Retire some with /character retire."
        )
    _check_name(state, *(character.who for character in new))
    state = replace(state, characters=(*state.characters, *new), created=max(state.created, new[-1].id))
    return Outcome(state, [events.Created(tuple(new))])


def _check_name(state: Adventure, *named: Who) -> None:
    labels, ids = {folded(who.label) for who in named}, {who.id for who in named}
    for other in state.characters:
        if other.id not in ids and folded(other.label) in labels:
            raise Refusal(f"{other.label} is in play already. Choose a name that tells the two apart.")


def _check_dice(state: Adventure, seat: Seat, old: Character, action_die: int, approach_die: int) -> None:
    tested = old.rolls or old.harms or any(glimpse.character == old.id for glimpse in state.glimpses)
    if tested and seat != NARRATOR:
        raise Refusal(f"{old.label} has rolled or been harmed, so only the Narrator can change their dice.")
    for track in Track:
        size, name = slots(track, action_die, approach_die), track.title()
        if (highest := max(old.marked(track), default=0)) > size:
            raise Refusal(
                f"Those dice give {size} {name} slots, and {name} {highest} is marked. Heal it first."
            )
        planned = state.planned(old.id, track) if seat == NARRATOR else 0
        if old.taken(track) + planned >= size:
            raise Refusal(
                f"Those dice give {size} {name} slots, which would be a full track. Heal one first."
            )
