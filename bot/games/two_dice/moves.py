"""What can be done in Two Dice. Characters are named by id."""

from typing import Literal

from bot.games.protocol import record
from bot.games.text import Name, Phrase, Prose
from bot.games.two_dice.character import Track
from bot.games.two_dice.dice import ActionType, Ruling, Sides


@record
class Create:
    name: Name
    action_die: Sides
    approach_die: Sides
    looks: Prose = ""
    kind: Literal["create"] = "create"


@record
class CreateNpcs:
    name: Name
    action_die: Sides
    approach_die: Sides
    looks: Prose = ""
    count: int = 1
    kind: Literal["create_npcs"] = "create_npcs"


@record
class Edit:
    """`None` leaves a field as it is."""

    character: int
    name: Name | None = None
    action_die: Sides | None = None
    approach_die: Sides | None = None
    looks: Prose | None = None
    kind: Literal["edit"] = "edit"


@record
class Approve:
    character: int
    kind: Literal["approve"] = "approve"


@record
class Retire:
    characters: tuple[int, ...]
    kind: Literal["retire"] = "retire"


@record
class Act:
    characters: tuple[int, ...]
    type: ActionType
    intent: Phrase = ""
    hidden: bool = False
    counts: bool | None = None
    """Whether it is for the Round or Contest. By default it is, if that awaits the character."""
    kind: Literal["act"] = "act"


@record
class RuleAhead:
    characters: tuple[int, ...]
    ruling: Ruling
    kind: Literal["rule_ahead"] = "rule_ahead"


@record
class Rule:
    """Changes the outcome or the type of a roll that is not a Round's."""

    character: int
    number: int
    ruling: Ruling | None = None
    type: ActionType | None = None
    kind: Literal["rule"] = "rule"


@record
class Reveal:
    """Shows a hidden roll, and with a `count` the rest of its group, who rolled straight after."""

    character: int
    number: int
    count: int = 1
    kind: Literal["reveal"] = "reveal"


@record
class StartContest:
    characters: tuple[int, ...]
    stakes: Phrase = ""
    kind: Literal["start_contest"] = "start_contest"


@record
class Decline:
    characters: tuple[int, ...]
    kind: Literal["decline"] = "decline"


@record
class SettleTie:
    roll_again: bool
    kind: Literal["settle_tie"] = "settle_tie"


@record
class CallOff:
    kind: Literal["call_off"] = "call_off"


@record
class StartRounds:
    characters: tuple[int, ...]
    kind: Literal["start_rounds"] = "start_rounds"


@record
class Join:
    characters: tuple[int, ...]
    kind: Literal["join"] = "join"


@record
class StepOut:
    characters: tuple[int, ...]
    kind: Literal["step_out"] = "step_out"


@record
class Amend:
    """Changes a line of the Narrator's list. `None` leaves a field as it is."""

    character: int
    ruling: Ruling | None = None
    type: ActionType | None = None
    narration: Prose | None = None
    kind: Literal["amend"] = "amend"


@record
class Strike:
    character: int
    struck: bool = True
    kind: Literal["strike"] = "strike"


@record
class Shift:
    """Swaps a line with its neighbour, if the two are tied."""

    character: int
    by: Literal[-1, 1]
    kind: Literal["shift"] = "shift"


@record
class DropHarm:
    """Takes back the harm that a line of the list would deal."""

    character: int
    kind: Literal["drop_harm"] = "drop_harm"


@record
class PostLine:
    kind: Literal["post_line"] = "post_line"


@record
class PostRound:
    last: bool = False
    kind: Literal["post_round"] = "post_round"


@record
class Harm:
    characters: tuple[int, ...]
    track: Track
    cause: Phrase = ""
    number: int | None = None
    """Without one, a player picks for their character and the bot picks for an NPC."""
    line: int | None = None
    """The character whose line in the list deals it. Without one it lands at once."""
    kind: Literal["harm"] = "harm"


@record
class ConfirmHarm:
    sure: bool
    kind: Literal["confirm_harm"] = "confirm_harm"


@record
class PickMark:
    character: int
    serial: int
    number: int | None = None
    """Without one, the bot picks at random."""
    kind: Literal["pick_mark"] = "pick_mark"


@record
class Heal:
    character: int
    wounds: tuple[int, ...] = ()
    stress: tuple[int, ...] = ()
    kind: Literal["heal"] = "heal"


@record
class SetRollableFirst:
    on: bool
    kind: Literal["rollable_first"] = "rollable_first"


PlayerMove = Create | Edit | Retire | Act | StartContest | Decline | Join | StepOut | PickMark
NarratorMove = (
    CreateNpcs
    | Approve
    | RuleAhead
    | Rule
    | Reveal
    | SettleTie
    | CallOff
    | StartRounds
    | Amend
    | Strike
    | Shift
    | DropHarm
    | PostLine
    | PostRound
    | Harm
    | ConfirmHarm
    | Heal
    | SetRollableFirst
)
Move = PlayerMove | NarratorMove
