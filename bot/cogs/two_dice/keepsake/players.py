"""Who played which characters when, since a thread's posts may be told before the moves that they follow."""

import sys
from collections import defaultdict
from collections.abc import Sequence

from bot.engine.events import Entry
from bot.games.protocol import Seat, Tagged
from bot.games.two_dice import events
from bot.games.two_dice.character import Character
from bot.games.two_dice.state import Adventure


class Players:
    """A recap goes by who plays each character now, and a book by the log."""

    def __init__(self, state: Adventure) -> None:
        self._spans = defaultdict[Seat | None, list[tuple[int, range]]](list)
        """By seat, newest first: a character's id, and the versions for which they were that seat's."""
        self._next_change: dict[int, int] = {}
        self._now: Sequence[Character] | None = state.characters

    def look_back(self, entry: Entry) -> None:
        for character, seat in [change for event in entry.events for change in _changes(event)][::-1]:
            self._spans[seat].append(
                (character, range(entry.version, self._next_change.get(character, sys.maxsize)))
            )
            self._next_change[character] = entry.version

    def go_by_the_log(self) -> None:
        self._now = None

    def played(self, seat: Seat | None, version: int) -> list[int]:
        """The ids of a player's characters after that move."""
        if self._now is not None:
            return [each.id for each in self._now if each.who.seat == seat]
        return [] if seat is None else [id_ for id_, span in self._spans[seat] if version in span]


def _changes(event: Tagged) -> list[tuple[int, Seat | None]]:
    match event:
        case events.Created(arrived):
            return [(each.id, each.who.seat) for each in arrived]
        case events.Given(character):
            return [(character.id, character.who.seat)]
        case events.Retired(leaving):
            return [(who.id, None) for who in leaving]
        case events.Fell(character):
            return [(character.id, None)]
    return []
