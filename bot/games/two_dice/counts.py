"""One character's rolls and harms, as far as a log has told them. Their dice are named by these counts."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Literal

from bot.games.following import LoggedDice, ShownDie, require
from bot.games.protocol import Invalid, record
from bot.games.two_dice import events
from bot.games.two_dice.acting import purpose
from bot.games.two_dice.character import Character, Mark, Owed, Track
from bot.games.two_dice.dice import Sides
from bot.games.two_dice.harm import RANDOM_PICK

Pair = tuple[Sides, Sides]
Location = Literal["in play", "offstage", "gone"]

OTHER_MARKS = "It shows other marks than those that the character was given."


@record
class Counts:
    """What the log says of a character. An undo that keeps secrets can leave more than one possibility."""

    character: Character
    dice: frozenset[Pair]
    settled: int
    """How many of their harms have been given a number, or were cleared without one."""
    owed: tuple[Owed, ...]
    unnamed: int = 0
    """Numbers picked by hand with no serial. Up to so many of `owed` are settled already."""
    next_roll: range = range(1, 2)
    staged: frozenset[int] = frozenset()
    """The number of their roll in the Round or Contest."""
    place: Location = "in play"
    is_offered: bool = False
    erasures: int = 0
    """How many the log had had when they came to their seat."""

    @property
    def next_harm(self) -> range:
        most = self.settled + len(self.owed) + 1
        return range(most - min(self.unnamed, len(self.owed)), most + 1)


def dice_of(character: Character) -> Pair:
    return character.action_die, character.approach_die


def numbers(marks: Iterable[Mark]) -> set[tuple[Track, int]]:
    """Without their causes, which an erasure rewrites."""
    return {(mark.track, mark.number) for mark in marks}


def new_counts(character: Character, erasures: int) -> Counts:
    settled = len(character.marks)
    owed = tuple(replace(each, serial=serial) for serial, each in enumerate(character.owed, settled + 1))
    bare = replace(character, owed=(), lent_by=None)
    return Counts(bare, frozenset({dice_of(character)}), settled, owed, erasures=erasures)


def either(old: Counts, new: Counts) -> Counts:
    next_roll = range(old.next_roll.start, max(old.next_roll.stop, new.next_roll.stop))
    return replace(old, dice=old.dice | new.dice, next_roll=next_roll, staged=old.staged | new.staged)


def harmed(count: Counts, owed: Owed) -> Counts:
    require(owed.serial in count.next_harm, "That is not the character's next harm.")
    if owed.serial == count.settled + 1:
        return replace(count, owed=(owed,), unnamed=0)
    return replace(count, owed=(*count.owed, owed))


def healed(count: Counts, event: events.Healed) -> Counts:
    cleared, serials = numbers(event.marks), {each.serial for each in event.owed}
    require(cleared <= numbers(count.character.marks), OTHER_MARKS)
    marks = tuple(mark for mark in count.character.marks if (mark.track, mark.number) not in cleared)
    owed = tuple(each for each in count.owed if each.serial not in serials)
    settled = count.settled + len(count.owed) - len(owed)
    return replace(count, character=replace(count.character, marks=marks), settled=settled, owed=owed)


def marked(count: Counts, event: events.Marked, logged: LoggedDice, *, rollable_first: bool) -> Counts:
    serial, serials = event.serial, [each.serial for each in count.owed if each.track is event.mark.track]
    if event.who.npc or not event.at_random:  # The harm may come with its number.
        serials += count.next_harm
    if serial is not None:
        require(serial in serials, "The character has no such harm to mark.")
        serials = [serial]
    if event.at_random:
        picks = dict(_picks(count, event, serials, rollable_first))
        require(picks, "No random pick could have marked that number.")
        serial = list(picks.values())[logged.rolled(*picks)]
    return replace(
        count,
        character=replace(count.character, marks=(*count.character.marks, event.mark)),
        settled=count.settled + 1,
        owed=tuple(each for each in count.owed if each.serial != serial),
        unnamed=count.unnamed + (serial is None),
    )


def _picks(
    count: Counts, event: events.Marked, serials: Iterable[int], rollable_first: bool
) -> Iterator[tuple[ShownDie, int]]:
    """Each die that could have picked the number, with its harm's serial."""
    who, mark = event.who, event.mark
    for serial, dice in product(serials, count.dice):
        with suppress(Invalid):
            character = replace(count.character, action_die=dice[0], approach_die=dice[1])
            free = character.pickable(mark.track, rollable_first=rollable_first)
            if mark.number in free:
                named = purpose(who, f"harm {serial}{RANDOM_PICK}")
                yield ShownDie(named, len(free), free.index(mark.number) + 1), serial
