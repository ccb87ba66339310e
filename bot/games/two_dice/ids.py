"""The ids that new characters get.

An id is part of its character's dice. When a creation is undone the next one takes the same id, so that
making a character again cannot buy new faces.
"""

import itertools
import zlib
from collections.abc import Iterator

from bot.games.protocol import Seat
from bot.games.two_dice.limits import FIRST_PREPARED
from bot.games.two_dice.state import Adventure, Glimpse


def in_use(state: Adventure) -> set[int]:
    return {character.id for character in (*state.characters, *state.offstage)}


def public(state: Adventure) -> Iterator[int]:
    glimpsed = (seen.character for seen in state.glimpses if seen.character < FIRST_PREPARED)
    return itertools.count(max([state.created, *glimpsed]) + 1)


def prepared(state: Adventure, name: str) -> Iterator[int]:
    """Scattered, since ids that counted up would tell the players how much else has been prepared.

    `created` rises with each entrance, so nobody gets the id, and with it the dice, of one who has played.
    """
    taken = {*in_use(state), *state.prepared, *(note.about for note in state.notes)}
    for attempt in itertools.count():
        id_ = FIRST_PREPARED + zlib.crc32(f"{state.created} {attempt} {name}".encode()) % (8 * FIRST_PREPARED)
        if id_ not in taken:
            taken.add(id_)
            yield id_


def roll_of_undone_character(state: Adventure, seat: Seat) -> Glimpse | None:
    """A roll that `seat` has seen, by a character whose creation was then undone."""
    theirs = (seen for seen in state.glimpses if seen.seat == seat and seen.character < FIRST_PREPARED)
    return next((seen for seen in theirs if seen.character not in in_use(state)), None)
