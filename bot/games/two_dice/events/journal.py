"""Changes to the journal, which everyone may know."""

from typing import Literal

from bot.games.protocol import record
from bot.games.two_dice.character import JournalEntry, Who


@record
class Journaled:
    entry: JournalEntry
    was: JournalEntry | None = None
    kind: Literal["journaled"] = "journaled"


@record
class CrossedOut:
    entry: JournalEntry
    kind: Literal["crossed_out"] = "crossed_out"


@record
class GearBrought:
    """By a character who was copied from another game."""

    who: Who
    entries: tuple[JournalEntry, ...]
    kind: Literal["gear_brought"] = "gear_brought"


EntryChanged = Journaled | CrossedOut
