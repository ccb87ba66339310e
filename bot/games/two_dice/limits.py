"""How much a table holds, and the checks that keep an imported one sound."""

from collections.abc import Hashable, Iterable
from typing import Annotated

from pydantic import Field

from bot.games.protocol import Invalid
from bot.language import Plural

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

MOST_HELD = {
    "characters": Plural(
        "A table holds up to {n} character in play.",
        "A table holds up to {n} characters in play.",
        MOST_CHARACTERS,
    ),
    "recent": Plural(
        "Only the last {n} action is kept at hand.",
        "Only the last {n} actions are kept at hand.",
        MOST_RECENT,
    ),
    "offstage": Plural(
        "A table holds up to {n} NPC offstage.", "A table holds up to {n} NPCs offstage.", MOST_CHARACTERS
    ),
    "notes": Plural(
        "A table holds up to {n} note. Delete one, or add to one.",
        "A table holds up to {n} notes. Delete one, or add to one.",
        MOST_NOTES,
    ),
    "journal": Plural(
        "The journal holds up to {n} entry. Cross one out, or add to one.",
        "The journal holds up to {n} entries. Cross one out, or add to one.",
        MOST_JOURNAL_ENTRIES,
    ),
    "departed": Plural(
        "Only the last {n} character to leave is kept.",
        "Only the last {n} characters to leave are kept.",
        2 * MOST_DEPARTED,
    ),
}
"""For each of an adventure's lists, the refusal when it is longer than `n`."""

Count = Annotated[int, Field(ge=0, le=_HIGHEST)]


def has_repeats(items: Iterable[Hashable]) -> bool:
    listed = list(items)
    return len(listed) != len(set(listed))


def check_countable(*counts: int) -> None:
    if max(counts) > _HIGHEST:
        raise Invalid("This game has counted as high as it can.")
