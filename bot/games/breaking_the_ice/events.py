"""What has happened. Together these tell the whole story, which the state does not keep."""

from typing import Annotated, Literal

from pydantic import Field

from bot.games.breaking_the_ice.house_rules import HouseRules
from bot.games.breaking_the_ice.sheet import (
    MOST_COMPATIBILITIES,
    MOST_LEVELS,
    DateLevels,
    Levels,
    Player,
    Trait,
)
from bot.games.breaking_the_ice.turn_state import (
    DateNumber,
    Die,
    Face,
    Narration,
    PostLink,
    Request,
    Turn,
    TurnNumber,
)
from bot.games.protocol import record
from bot.games.text import Name, Phrase, Prose

SheetField = Literal[
    "genre", "setting", "doubts", "name", "colour", "switch", "conflict", "web", "traits", "compatibilities"
]
Question = Literal["together", "fell_in_love", "will_last", "flash_forward"]
Dice = Annotated[tuple[Die, ...], Field(max_length=MOST_LEVELS + MOST_COMPATIBILITIES)]


@record
class Wrote:
    """A field of the sheet was filled in or edited."""

    field: SheetField
    who: Player | None
    added: tuple[Prose, ...]
    removed: tuple[Prose, ...] = ()
    kind: Literal["wrote"] = "wrote"


@record
class WordsAdded:
    web: Player
    words: tuple[Name, ...]
    kind: Literal["words_added"] = "words_added"


@record
class WebsPaced:
    words_a_go: Literal[1, 3]
    pasted: bool = False
    kind: Literal["webs_paced"] = "webs_paced"


@record
class WebsSkipped:
    kind: Literal["webs_skipped"] = "webs_skipped"


@record
class AttractionCorrected:
    permanent: Levels
    temporary: Levels
    kind: Literal["attraction_corrected"] = "attraction_corrected"


@record
class HouseRulesSet:
    rules: HouseRules
    kind: Literal["house_rules_set"] = "house_rules_set"


@record
class CoinFlipped:
    first: Player
    kind: Literal["coin_flipped"] = "coin_flipped"


@record
class TurnBegan:
    date: DateNumber
    number: TurnNumber
    active: Player
    kind: Literal["turn_began"] = "turn_began"


@record
class Rolled:
    sort: Literal["attraction", "bonus", "reroll", "conflict", "compatibility"]
    dice: Dice
    note: Narration = ""
    """What was typed with them."""
    compatibility: Phrase = ""
    quoted: bool = False
    """Whether the note is a message from the channel, which only release 1.1.0 marked and copied."""
    post: PostLink = ""
    kind: Literal["rolled"] = "rolled"


@record
class Asked:
    """If it adds to the narration of a waiting request, its note is only what was added."""

    request: Request
    kind: Literal["asked"] = "asked"


@record
class Declined:
    kind: Literal["declined"] = "declined"


@record
class HandedOver:
    to: Player
    kind: Literal["handed_over"] = "handed_over"


@record
class TraitAdded:
    who: Player
    trait: Trait
    kind: Literal["trait_added"] = "trait_added"


@record
class TurnEnded:
    turn: Turn
    gain: Literal["attraction", "compatibility"] | None
    attraction: Levels
    """As it stands after the Turn."""
    compatibility: Phrase = ""
    kind: Literal["turn_ended"] = "turn_ended"


@record
class UnmovedTold:
    """How a Turn with no gain leaves the two. A later one for the same Turn replaces it."""

    date: DateNumber
    number: TurnNumber
    who: Player
    text: Prose
    kind: Literal["unmoved_told"] = "unmoved_told"


@record
class DateEnded:
    date: DateNumber
    turns: TurnNumber
    kind: Literal["date_ended"] = "date_ended"


@record
class LevelsRolled:
    """The end-of-Date roll; after Date 3, Final Levels."""

    date: DateNumber
    dice: Dice
    kind: Literal["levels_rolled"] = "levels_rolled"


@record
class SaveTried:
    who: Player
    setback: Trait
    was: Face
    face: Face
    narration: Prose = ""
    kind: Literal["save_tried"] = "save_tried"


@record
class LateSetback:
    """It was sent after that Date's levels were settled, so it bought no die."""

    who: Player
    setback: Trait
    date: DateNumber
    narration: Prose = ""
    kind: Literal["late_setback"] = "late_setback"


@record
class LevelsSettled:
    date: DateNumber
    levels: DateLevels
    dice: Dice
    """As they lie after any saves. None, if there was nothing to roll for."""
    kind: Literal["levels_settled"] = "levels_settled"


@record
class Answered:
    question: Question
    text: Prose
    who: Player | None = None
    """The character that it is about, if only one."""
    by: Player | None = None
    """Whose answer to a joint question it is. Earlier releases kept one for both players."""
    kind: Literal["answered"] = "answered"


@record
class Closed:
    kind: Literal["closed"] = "closed"


SheetEvent = Wrote | WordsAdded | WebsPaced | WebsSkipped | AttractionCorrected | HouseRulesSet | CoinFlipped
TurnEvent = TurnBegan | Rolled | Asked | Declined | HandedOver | TraitAdded | TurnEnded | UnmovedTold
DateEvent = DateEnded | LevelsRolled | SaveTried | LateSetback | LevelsSettled | Answered | Closed
Event = SheetEvent | TurnEvent | DateEvent
