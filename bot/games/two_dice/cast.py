"""Characters coming into the game, changing, and leaving it."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.games import blank
from bot.games.names import caseless
from bot.games.protocol import Dice, Outcome, Refusal, Seat, Tagged, WrongSeat
from bot.games.text import required
from bot.games.two_dice import contests, events, ids, journal, moves
from bot.games.two_dice.character import NARRATOR, TRACK_NAMES, Character, Mark, Owed, Track, Who, slots
from bot.games.two_dice.limits import FIRST_PREPARED, MOST_CHARACTERS, MOST_DEPARTED, MOST_IN_SCENE
from bot.games.two_dice.roll_call import calls_without
from bot.games.two_dice.stages import FreePlay, InRound
from bot.games.two_dice.state import Adventure, Departed
from bot.language import Plural


def create(state: Adventure, seat: Seat, move: moves.Create, dice: Dice) -> Outcome[Adventure]:
    if seat == NARRATOR:
        raise WrongSeat("The Narrator's characters are NPCs.")
    who = Who(next(ids.public(state)), seat, required(move.name, blank.NAME))
    # Whoever undoes their way back past a roll gets the same character, and so the same faces.
    if seen := ids.roll_of_undone_character(state, seat):
        who = replace(who, id=seen.character)
        if (move.action_die, move.approach_die) != (seen.action_die, seen.approach_die):
            raise Refusal(
                "Your undone character's roll has been seen, so keep their d{action_die} Action die "
                "and d{approach_die} Approach die. The Narrator can change them afterwards.",
                action_die=seen.action_die,
                approach_die=seen.approach_die,
            )
    return _added(state, [replace(_made(who, move), fresh_start=move.fresh_start)])


def create_npcs(state: Adventure, seat: Seat, move: moves.CreateNpcs, dice: Dice) -> Outcome[Adventure]:
    name = required(move.name, blank.NAME)
    if not 1 <= move.count <= MOST_IN_SCENE:
        raise Refusal(
            Plural("Make from 1 to {n} NPC at a time.", "Make from 1 to {n} NPCs at a time.", MOST_IN_SCENE)
        )
    free = ids.prepared(state, name) if move.offstage else ids.public(state)
    made = [
        replace(
            _made(Who(id_, NARRATOR, name), move), approved=True, falls_at=move.falls_at, unseen=move.offstage
        )
        for id_ in itertools.islice(free, move.count)
    ]
    if move.offstage:
        others, made = numbered(state.offstage, made)
        prepared = (*state.prepared, *(character.id for character in made))[-MOST_CHARACTERS:]
        after = replace(state, offstage=(*others, *made), prepared=prepared)
        return Outcome(after, [events.Prepared(tuple(made))])
    others, made = numbered(state.characters, made)
    return _added(replace(state, characters=others), made)


def numbered(
    others: tuple[Character, ...], new: Sequence[Character]
) -> tuple[tuple[Character, ...], list[Character]]:
    """Both, with the `new` NPCs of one name numbered after those like them."""
    like = [c.who for c in others if caseless(c.who.name) == caseless(new[0].who.name)]
    like = [who for who in like if who.npc or who.ordinal]  # One who was given away keeps their number.
    last = max((max(who.ordinal, 1) for who in like), default=0)
    ordinals = itertools.count(last + 1 if like or len(new) > 1 else 0)
    name = like[0].name if like else new[0].who.name
    if lone := next((who for who in like if not who.ordinal), None):  # The bare name now means the group.
        first = replace(lone, ordinal=1)
        _check_name(others, first)
        others = tuple(replace(c, who=first) if c.id == lone.id else c for c in others)
    return others, [replace(c, who=replace(c.who, name=name, ordinal=next(ordinals))) for c in new]


def with_added(state: Adventure, new: Sequence[Character]) -> Adventure:
    if len(state.characters) + len(new) > MOST_CHARACTERS:
        raise Refusal(
            Plural(
                "A table holds {n} character in play, and has {present}. Retire some with /character retire.",
                "A table holds {n} characters in play, and has {present}. "
                "Retire some with /character retire.",
                MOST_CHARACTERS,
                present=len(state.characters),
            )
        )
    _check_name(state.characters, *(character.who for character in new))
    created = max([state.created, *(c.id for c in new if c.id < FIRST_PREPARED)])
    return replace(state, characters=(*state.characters, *new), created=created)


def edit(state: Adventure, seat: Seat, move: moves.Edit, dice: Dice) -> Outcome[Adventure]:
    prepared_npc = state.find_offstage(move.character) if seat == NARRATOR else None
    old = prepared_npc or state.controlled(seat, [move.character])[0]
    who = old.who
    if move.name is not None and move.name != who.name:
        who = replace(who, name=required(move.name, blank.NAME), ordinal=0)
        _check_name(state.offstage if prepared_npc else state.characters, who)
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
        raise Refusal("Nothing about {name} was changed.", name=old.label)
    if prepared_npc:
        offstage = tuple(new if character is prepared_npc else character for character in state.offstage)
        return Outcome(replace(state, offstage=offstage), [events.Prepared((new,))])
    new = replace(new, approved=old.approved and (seat == NARRATOR or not state.approval_first))
    return Outcome(state.with_characters(new), [events.Edited(new)])


def only_rewords(state: Adventure, move: moves.Edit) -> bool:
    """An edit offstage is secret, so the book would not show it."""
    if move.action_die or move.approach_die:
        raise Refusal("This game has ended, so a name and looks can be corrected, but no dice.")
    return state.find(move.character) is not None


def approve(state: Adventure, seat: Seat, move: moves.Approve, dice: Dice) -> Outcome[Adventure]:
    character = state.character(move.character)
    if character.approved:
        raise Refusal("{name} is approved already.", name=character.label)
    return Outcome(state.with_characters(replace(character, approved=True)), [events.Approved(character.who)])


def retire(state: Adventure, seat: Seat, move: moves.Retire, dice: Dice) -> Outcome[Adventure]:
    scrapped = tuple(c.who for c in state.offstage if seat == NARRATOR and c.id in move.characters)
    gone = {who.id for who in scrapped}
    happened: list[Tagged] = [events.Scrapped(scrapped)] if scrapped else []
    state = replace(
        state,
        offstage=tuple(c for c in state.offstage if c.id not in gone),
        glimpses=tuple(seen for seen in state.glimpses if seen.character not in gone),
    )
    in_play = [id_ for id_ in move.characters if id_ not in gone]
    if scrapped and not in_play:
        return Outcome(state, happened)
    leaving = state.controlled(seat, in_play)
    after = departing(state, leaving, fell=False)
    return replace(after, events=[events.Retired(tuple(c.who for c in leaving)), *after.events, *happened])


def departing(state: Adventure, leaving: Sequence[Character], *, fell: bool) -> Outcome[Adventure]:
    """Like `without`, but they are remembered."""
    departed = remembered([*state.departed, *(Departed(character, fell) for character in leaving)])
    return without(replace(state, departed=departed), {c.id for c in leaving})


def remembered(departed: Sequence[Departed]) -> tuple[Departed, ...]:
    """NPCs are counted apart, and those of a numbered group not at all, so a battle pushes out nobody."""
    players = [each for each in departed if not each.character.who.npc]
    npcs = [each for each in departed if each.character.who.npc and not each.character.who.ordinal]
    return (*npcs[-MOST_DEPARTED:], *players[-MOST_DEPARTED:])


def without(state: Adventure, leaving: Collection[int]) -> Outcome[Adventure]:
    """Takes characters out of the game, and out of whatever they were in the middle of."""
    outcome = _out_of_stage(state, leaving)
    state, harm = outcome.state, outcome.state.unconfirmed
    state = replace(
        state,
        characters=tuple(character for character in state.characters if character.id not in leaving),
        journal=journal.entries(state),  # What they carry keeps the name that they left with.
        glimpses=tuple(glimpse for glimpse in state.glimpses if glimpse.character not in leaving),
        calls=calls_without(state.calls, leaving),
        offers=tuple(offer for offer in state.offers if offer.character not in leaving),
        unconfirmed=None if harm and any(target in leaving for target in harm.characters) else harm,
    )
    return replace(outcome, state=state)


def _out_of_stage(state: Adventure, leaving: Collection[int]) -> Outcome[Adventure]:
    if isinstance(state.stage, InRound):
        for line in state.unposted:
            blows = tuple(blow for blow in line.blows if blow.who.id not in leaving)
            struck = "removed" if line.who.id in leaving else line.struck
            if (blows, struck) != (line.blows, line.struck):
                state = state.with_line(replace(line, blows=blows, struck=struck))
        return Outcome(state.with_round(cast=tuple(c for c in state.on_stage if c not in leaving)), [])
    if not any(character in leaving for character in state.on_stage):
        return Outcome(state, [])
    if state.contest:
        return contests.judged(state, contests.without(state.contest, leaving))
    return Outcome(replace(state, stage=FreePlay()), [])


def _made(who: Who, move: moves.Create | moves.CreateNpcs) -> Character:
    marks = tuple(replace(mark, brought=True) for mark in move.marks)
    owed = tuple(replace(each, serial=n, brought=True) for n, each in enumerate(move.owed, len(marks) + 1))
    unharmed = Character(who, move.action_die, move.approach_die, move.looks, packed=move.gear)
    _check_room(unharmed, marks, owed)
    return replace(unharmed, marks=marks, owed=owed, harms=len(marks) + len(owed))


def _check_room(copy: Character, marks: Sequence[Mark], owed: Sequence[Owed]) -> None:
    """For the harm that a copy brings, since the form lets their dice be changed."""
    for track in Track:
        size, numbers = copy.slots(track), [mark.number for mark in marks if mark.track is track]
        blanks = {"name": copy.label, "track": TRACK_NAMES[track], "size": size}
        if max(numbers, default=0) > size:
            raise Refusal(
                "{name} brings {track} {number}, and with those dice that track ends at {size}. "
                "Keep the dice that they had. The Narrator can then heal the mark and change them.",
                number=max(numbers),
                **blanks,
            )
        if len(numbers) + sum(each.track is track for each in owed) >= size:
            raise Refusal(
                "With those dice, the harm that {name} brings would fill their {track} track, which ends at "
                "{size}. Keep the dice that they had. The Narrator can then heal a mark and change them.",
                **blanks,
            )


def _added(state: Adventure, new: list[Character]) -> Outcome[Adventure]:
    state, gear = journal.unpack(with_added(state, new), new)
    return Outcome(state, [events.Created(state.named(character.id for character in new)), *gear])


def _check_name(others: Sequence[Character], *named: Who) -> None:
    labels, own_ids = {caseless(who.label) for who in named}, {who.id for who in named}
    for other in others:
        if other.id not in own_ids and caseless(other.label) in labels:
            raise Refusal(
                "{name} is in play already. Choose a name that tells the two apart.", name=other.label
            )


def _check_dice(state: Adventure, seat: Seat, old: Character, action_die: int, approach_die: int) -> None:
    tested = old.rolls or old.harms or any(glimpse.character == old.id for glimpse in state.glimpses)
    if tested and seat != NARRATOR:
        raise Refusal(
            "{name} has rolled or been harmed, so only the Narrator can change their dice.", name=old.label
        )
    for track in Track:
        size, name = slots(track, action_die, approach_die), TRACK_NAMES[track]
        if (highest := max(old.marked(track), default=0)) > size:
            raise Refusal(
                Plural(
                    "Those dice give {n} {track} slot, and {track} {number} is marked. Heal it first.",
                    "Those dice give {n} {track} slots, and {track} {number} is marked. Heal it first.",
                    size,
                    track=name,
                    number=highest,
                )
            )
        planned = state.planned(old.id, track) if seat == NARRATOR else 0
        if old.taken(track) + planned >= size:
            raise Refusal(
                Plural(
                    "Those dice give {n} {track} slot, which would be a full track. Heal one first.",
                    "Those dice give {n} {track} slots, which would be a full track. Heal one first.",
                    size,
                    track=name,
                )
            )
