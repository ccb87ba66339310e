"""How much a table holds, and the checks that keep an imported one sound."""

from collections.abc import Hashable, Iterable
from typing import Annotated

from pydantic import Field

from bot.games.protocol import Invalid

MOST_CHARACTERS = 200
"""In play, and as many again offstage."""
MOST_IN_SCENE = 50
MOST_RECENT = 50
"""Actions outside a Round or Contest that the Narrator can still rule on or reveal."""
MOST_OPPOSITIONS = 25
MOST_NOTES = 100
NOTE_LIMIT = 4000
MOST_JOURNAL_ENTRIES = 200
JOURNAL_LIMIT = 60_000
"""Characters of text in all, since the journal is saved again with every move."""
TITLE_LIMIT = 100
MOST_DEPARTED = 20
"""Players' characters who have left the game and can still be copied, and as many NPCs again."""
MOST_EXTRA_MARKS = 3
FIRST_PREPARED = 10**8
"""The lowest id of an NPC who was made offstage."""
_HIGHEST = 10**9
"""Numbers go on buttons, which have little room."""

Count = Annotated[int, Field(ge=0, le=_HIGHEST)]


def has_repeats(items: Iterable[Hashable]) -> bool:
    listed = list(items)
    return len(listed) != len(set(listed))


def check_countable(*counts: int) -> None:
    if max(counts) > _HIGHEST:
        raise Invalid("This game has counted as high as it can.")
