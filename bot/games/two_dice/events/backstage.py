"""What the Narrator did between the action: prep, scenes, notes and house rules."""

from typing import Literal

from bot.games.protocol import record
from bot.games.text import Phrase, Prose
from bot.games.two_dice.character import Character, NoteText, Who
from bot.games.two_dice.limits import Count


@record
class Prepared:
    """Private to the Narrator, who made or changed NPCs offstage."""

    characters: tuple[Character, ...]
    kind: Literal["prepared"] = "prepared"


@record
class Scrapped:
    """Private to the Narrator, who retired NPCs while they were offstage."""

    characters: tuple[Who, ...]
    kind: Literal["scrapped"] = "scrapped"


@record
class Entered:
    characters: tuple[Character, ...]
    kind: Literal["entered"] = "entered"


@record
class SentOff:
    characters: tuple[Character, ...]
    kind: Literal["sent_off"] = "sent_off"


@record
class SceneOpened:
    number: Count
    title: Phrase = ""
    opening: Prose = ""
    kind: Literal["scene_opened"] = "scene_opened"


@record
class Noted:
    """Private to the Narrator. This is the only copy of the text."""

    text: NoteText
    kind: Literal["noted"] = "noted"


@record
class NoteDropped:
    """Private to the Narrator."""

    kind: Literal["note_dropped"] = "note_dropped"


@record
class RollableFirstSet:
    on: bool
    kind: Literal["rollable_first_set"] = "rollable_first_set"


@record
class ApprovalFirstSet:
    on: bool
    kind: Literal["approval_first_set"] = "approval_first_set"


@record
class RealDiceSet:
    on: bool
    kind: Literal["real_dice_set"] = "real_dice_set"
