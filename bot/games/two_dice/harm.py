"""Wounds and Stress: dealing harm, picking its number, healing, and the mark that fills a track."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.protocol import Dice, Outcome, Refusal, Seat, Tagged
from bot.games.two_dice import cast, events, moves
from bot.games.two_dice.acting import purpose
from bot.games.two_dice.character import TRACK_NAMES, Character, Mark, Owed, Track
from bot.games.two_dice.forecast import Forecast
from bot.games.two_dice.limits import MOST_IN_SCENE
from bot.games.two_dice.stages import Blow
from bot.games.two_dice.state import Adventure
from bot.language import Plural

RANDOM_PICK = ", free slot"  # Not translated: a die's purpose is stored.
"""Ends the purpose of the die that picks a mark's number."""


def harm(state: Adventure, seat: Seat, move: moves.Harm, dice: Dice) -> Outcome[Adventure]:
    _check(state, move)
    if would_fall(state, move):
        move = replace(move, characters=tuple(dict.fromkeys(move.characters)))
        return Outcome(replace(state, unconfirmed=move), [events.HarmWeighed(move)])
    return _deal(state, _blows(state, move), move.line, dice)


def confirm(state: Adventure, seat: Seat, move: moves.ConfirmHarm, dice: Dice) -> Outcome[Adventure]:
    weighed, state = state.unconfirmed, replace(state, unconfirmed=None)
    if weighed is None:
        raise Refusal("No harm is waiting to be confirmed.")
    if not move.sure:
        return Outcome(state, [events.HarmWeighed(weighed, dropped=True)])
    _check(state, weighed)
    return _deal(state, _blows(state, weighed), weighed.line, dice)


def would_fall(state: Adventure, move: moves.Harm) -> list[Character]:
    """Those whom `move` would end, at once or with the harm in the list. Extras are meant to fall."""
    blows, lines = _blows(state, move), state.unposted
    if move.line is None:
        sure, after = Forecast(state, (), blows).fallen, Forecast(state, lines, blows)
    else:
        planned = [replace(x, blows=(*x.blows, *blows)) if x.who.id == move.line else x for x in lines]
        sure, after = set(), Forecast(state, planned)
    ended = sure | (after.fallen - Forecast(state, lines).fallen)
    return [c for c in state.characters if c.id in move.characters and c.id in ended and not c.falls_at]


def take_out(state: Adventure, seat: Seat, move: moves.TakeOut, dice: Dice) -> Outcome[Adventure]:
    _check(state, moves.Harm(move.characters, Track.WOUND, line=move.line))
    targets = state.named(move.characters)
    for character in targets:
        if not character.who.npc:
            raise Refusal(
                "{name} is a player's character. Only a full track takes them out.", name=character.label
            )
    return _deal(state, [Blow(c.who, Track.WOUND, outright=True) for c in targets], move.line, dice)


def pick(state: Adventure, seat: Seat, move: moves.PickMark, dice: Dice) -> Outcome[Adventure]:
    (character,) = state.controlled(seat, [move.character])
    owed = next((owed for owed in character.owed if owed.serial == move.serial), None)
    if owed is None:
        raise Refusal("That number has been picked already.")
    if move.number is not None:
        _check_number(state, character, owed.track, move.number)
    state, marked = _mark(state, character, owed, move.number, dice)
    return Outcome(state, [marked])


def heal(state: Adventure, seat: Seat, move: moves.Heal, dice: Dice) -> Outcome[Adventure]:
    character = state.character(move.character)
    asked = {(Track.WOUND, n) for n in move.wounds} | {(Track.STRESS, n) for n in move.stress}
    cleared = tuple(mark for mark in character.marks if (mark.track, mark.number) in asked)
    if not asked or len(cleared) < len(asked):
        raise Refusal("{name} has no such mark. /heal lists the ones that they have.", name=character.label)
    return Outcome(
        state.with_characters(character.cleared_of(cleared)), [events.Healed(character.who, cleared)]
    )


def heal_group(state: Adventure, seat: Seat, move: moves.HealGroup, dice: Dice) -> Outcome[Adventure]:
    """Passes over anyone who has no such mark."""
    healed, happened = [], []
    for character in state.named(move.characters):
        marks = tuple(mark for mark in character.marks if move.track in (None, mark.track))
        marks = tuple(mark for mark in marks if mark.brought or not move.brought)
        owed = tuple(each for each in character.owed if each.brought and move.brought)
        if (cleared := marks[-1:] if move.latest else marks) or owed:
            healed.append(character.cleared_of((*cleared, *owed)))
            happened.append(events.Healed(character.who, cleared, owed))
    if not healed and move.brought:
        raise Refusal("They have none of the harm that they brought any more. /heal clears later marks.")
    if not healed:
        raise Refusal("None of them has such a mark to heal.")
    return Outcome(state.with_characters(*healed), happened)


def land(state: Adventure, blow: Blow, dice: Dice) -> tuple[Adventure, Blow, list[Tagged]]:
    """The state after `blow`, the blow as it turned out, and what happened."""
    character = state.character(blow.who.id)
    if blow.outright or character.room(blow.track) == 1:
        blow, after = replace(blow, number=None, fatal=True), cast.departing(state, [character], fell=True)
        return after.state, blow, [events.Fell(character, blow), *after.events]
    owed = Owed(character.harms + 1, blow.track, blow.cause)
    character = replace(character, harms=owed.serial, owed=(*character.owed, owed))
    # A number chosen in the list may have been marked since.
    free = blow.number in character.pickable(blow.track, rollable_first=state.rollable_first)
    if not free and not character.who.npc:
        return state.with_characters(character), replace(blow, number=None), [events.Harmed(blow.who, owed)]
    state, marked = _mark(state, character, owed, blow.number if free else None, dice)
    return state, replace(blow, number=marked.mark.number), [marked]


def _check(state: Adventure, move: moves.Harm) -> None:
    targets = state.named(move.characters)
    if len(targets) > MOST_IN_SCENE:
        raise Refusal(
            Plural(
                "Up to {n} character can be harmed at once.",
                "Up to {n} characters can be harmed at once.",
                MOST_IN_SCENE,
            )
        )
    if move.line is not None and state.line(move.line).struck:
        raise Refusal("That action is struck, so it deals no harm. Choose another.")
    if move.number is not None:
        for character in targets:
            _check_number(state, character, move.track, move.number)


def _check_number(state: Adventure, character: Character, track: Track, number: int) -> None:
    free = character.pickable(track, rollable_first=state.rollable_first)
    if number in free:
        return
    choices = ", ".join(map(str, free))
    blanks = {"name": character.label, "track": TRACK_NAMES[track], "number": number, "free": choices}
    if number in character.marked(track):
        raise Refusal("{name}'s {track} {number} is marked already. Pick from {free}.", **blanks)
    if not 1 <= number <= character.slots(track):
        raise Refusal("{name}'s {track} {number} is off the track. Pick from {free}.", **blanks)
    raise Refusal(
        "{name}'s {track} {number} cannot be rolled, and this table marks rollable slots first. "
        "Pick from {free}.",
        **blanks,
    )


def _blows(state: Adventure, move: moves.Harm) -> list[Blow]:
    return [Blow(c.who, move.track, move.cause, move.number) for c in state.named(move.characters)]


def _deal(state: Adventure, blows: Sequence[Blow], by_line: int | None, dice: Dice) -> Outcome[Adventure]:
    if by_line is not None:
        line = state.line(by_line)
        line = replace(line, blows=(*line.blows, *blows))
        return Outcome(state.with_line(line), [events.ListEdited(line)])
    happened: list[Tagged] = []
    for blow in blows:
        state, _, more = land(state, blow, dice)
        happened += more
    return Outcome(state, happened)


def _mark(
    state: Adventure, character: Character, owed: Owed, number: int | None, dice: Dice
) -> tuple[Adventure, events.Marked]:
    who, at_random = character.who, number is None
    if number is None:
        free = character.pickable(owed.track, rollable_first=state.rollable_first)
        number = free[dice.roll(len(free), purpose(who, f"harm {owed.serial}{RANDOM_PICK}"), who.seat) - 1]
    mark = Mark(owed.track, number, owed.cause, owed.brought)
    still_owed = tuple(other for other in character.owed if other != owed)
    marked = replace(character, marks=(*character.marks, mark), owed=still_owed)
    return state.with_characters(marked), events.Marked(who, mark, at_random, owed.serial)
