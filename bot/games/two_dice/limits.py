"""How much a table holds, and the checks that keep an imported one sound."""

from collections.abc import Hashable, Iterable
from typing import Annotated

from pydantic import Field

from bot.games.protocol import Refusal

MOST_CHARACTERS = 200
"""In play, and as many again offstage."""
MOST_IN_SCENE = 50
MOST_RECENT = 50
"""Actions outside a Round or Contest that the Narrator can still rule on or reveal."""
MOST_OPPOSITIONS = 25
MOST_NOTES = 100
NOTE_LIMIT = 4000
TITLE_LIMIT = 100
MOST_DEPARTED = 20
"""Players' characters who have left the game and can still be copied, and as many NPCs again."""
MOST_EXTRA_MARKS = 3
FIRST_PREPARED = 10**8
"""The lowest id of an NPC who was made offstage."""
_HIGHEST = 10**9
"""Numbers go on buttons, which have little room."""

Count = Annotated[int, Field(ge=0, le=_HIGHEST)]


class Impossible(Refusal, ValueError):
    """A state that play cannot reach. A file that holds one is invalid, and a move to one is refused."""


def hold(condition: object, rule: str) -> None:
    if not condition:
        raise Impossible(rule)


def hold_distinct(items: Iterable[Hashable], rule: str) -> None:
    listed = list(items)
    hold(len(listed) == len(set(listed)), rule)


def hold_countable(*counts: int) -> None:
    hold(max(counts) <= _HIGHEST, "This game has counted as high as it can.")
