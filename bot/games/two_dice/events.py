"""What has happened in Two Dice. Each event holds all that is needed to tell it."""

from typing import Literal

from bot.games.protocol import record
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import Character, Mark, Owed, Who
from bot.games.two_dice.dice import Ruling
from bot.games.two_dice.limits import Count
from bot.games.two_dice.moves import Harm
from bot.games.two_dice.stages import Blow, Contest, Line, Opposition


@record
class Created:
    characters: tuple[Character, ...]
    kind: Literal["created"] = "created"


@record
class Edited:
    character: Character
    kind: Literal["edited"] = "edited"


@record
class Approved:
    who: Who
    kind: Literal["approved"] = "approved"


@record
class Retired:
    characters: tuple[Who, ...]
    kind: Literal["retired"] = "retired"


@record
class Acted:
    """A hidden one stays the Narrator's: `Revealed`, or the Round's summary, tells it to the rest."""

    action: Action
    within: Literal["free", "aside", "contest", "round"]
    kind: Literal["acted"] = "acted"


@record
class RuledAhead:
    characters: tuple[Who, ...]
    ruling: Ruling
    kind: Literal["ruled_ahead"] = "ruled_ahead"


@record
class Ruled:
    action: Action
    kind: Literal["ruled"] = "ruled"


@record
class Revealed:
    action: Action
    kind: Literal["revealed"] = "revealed"


@record
class ContestStarted:
    contest: Contest
    kind: Literal["contest_started"] = "contest_started"


@record
class Declined:
    characters: tuple[Who, ...]
    kind: Literal["declined"] = "declined"


@record
class RolledAgain:
    """The tied characters are to roll again. `contest` is the bout that tied."""

    contest: Contest
    kind: Literal["rolled_again"] = "rolled_again"


@record
class ContestEnded:
    """No winner: it was called off. Several: the tie stands. A ruling can end one Contest again."""

    contest: Contest
    winners: tuple[Who, ...]
    kind: Literal["contest_ended"] = "contest_ended"


@record
class RoundsStarted:
    encounter: Count
    characters: tuple[Who, ...]
    kind: Literal["rounds_started"] = "rounds_started"


@record
class Joined:
    characters: tuple[Who, ...]
    kind: Literal["joined"] = "joined"


@record
class SteppedOut:
    characters: tuple[Who, ...]
    kind: Literal["stepped_out"] = "stepped_out"


@record
class Opposed:
    opposition: Opposition
    kind: Literal["opposed"] = "opposed"


@record
class ListEdited:
    """Private to the Narrator."""

    line: Line
    kind: Literal["list_edited"] = "list_edited"


@record
class LinePosted:
    line: Line
    place: Count
    kind: Literal["line_posted"] = "line_posted"


@record
class Verdict:
    opposition: Opposition
    winners: tuple[Who, ...]


@record
class RoundPosted:
    """The whole summary, of which the first `already` lines were posted one at a time."""

    encounter: Count
    number: Count
    lines: tuple[Line, ...]
    already: Count = 0
    verdicts: tuple[Verdict, ...] = ()
    absent: tuple[Who, ...] = ()
    last: bool = False
    kind: Literal["round_posted"] = "round_posted"


@record
class HarmWeighed:
    """Private to the Narrator, who was asked to confirm harm that fills a track, or thought better of it."""

    harm: Harm
    dropped: bool = False
    kind: Literal["harm_weighed"] = "harm_weighed"


@record
class Harmed:
    """The character's player owes a pick."""

    who: Who
    owed: Owed
    kind: Literal["harmed"] = "harmed"


@record
class Marked:
    who: Who
    mark: Mark
    at_random: bool = False
    kind: Literal["marked"] = "marked"


@record
class Healed:
    who: Who
    marks: tuple[Mark, ...]
    kind: Literal["healed"] = "healed"


@record
class Fell:
    """`character` is as they stood before the last blow."""

    character: Character
    blow: Blow
    kind: Literal["fell"] = "fell"


@record
class RollableFirstSet:
    on: bool
    kind: Literal["rollable_first_set"] = "rollable_first_set"


Event = (
    Created
    | Edited
    | Approved
    | Retired
    | Acted
    | RuledAhead
    | Ruled
    | Revealed
    | ContestStarted
    | Declined
    | RolledAgain
    | ContestEnded
    | RoundsStarted
    | Joined
    | SteppedOut
    | Opposed
    | ListEdited
    | LinePosted
    | RoundPosted
    | HarmWeighed
    | Harmed
    | Marked
    | Healed
    | Fell
    | RollableFirstSet
)
