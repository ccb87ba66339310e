"""The move that changes the journal."""

from typing import Literal

from bot.games.protocol import record
from bot.games.two_dice.character import NoteText


@record
class WriteInJournal:
    text: NoteText
    carrier: int | None = None
    entry: int | None = None
    """The entry that it changes. Blank text crosses that out."""
    as_list: bool = False
    """Whether each line of a new entry is a thing, with an entry of its own."""
    kind: Literal["write_in_journal"] = "write_in_journal"
