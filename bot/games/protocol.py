"""All that the engine knows of a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, Protocol, Self, TypeVar, cast, dataclass_transform

from bot.games.following import DiceFollower, LoggedDice
from bot.language import Text

Seat = int

T = TypeVar("T")
StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")
EventT = TypeVar("EventT")

Renarrate = Callable[[str, str], str]
"""(text, topic) -> text. Narration with a topic, such as a closing question, replaces the last with it."""


@dataclass_transform(frozen_default=True)
def record(cls: type[T]) -> type[T]:
    """An immutable dataclass. States, moves and events are all made of these."""
    return dataclass(frozen=True, slots=True)(cls)


class Tagged(Protocol):
    """A move or an event. Its last field, `kind`, names it in storage and on buttons."""

    @property
    def kind(self) -> str: ...


class Refusal(Exception):
    """Why something cannot be done, and what to do instead, in plain text with no markup.

    It takes a template and its blanks, as `tr` does, and is translated only when it is shown.
    """

    wrong_seat = False

    def __init__(self, template: str | Text, /, **blanks: Any) -> None:
        # Not translated: the callers' literals are what is extracted.
        self._reason = Text(template) if isinstance(template, str) else template
        self._blanks = blanks

    @classmethod
    def of(cls, reason: str | Text) -> Self:
        """For a reason that was chosen or worded elsewhere, and so is no template."""
        return cls(Text.of(reason))

    def __str__(self) -> str:
        return self._reason(**self._blanks)


class WrongSeat(Refusal):
    """The move is another seat's. An account that holds that seat too hears its reason instead."""

    wrong_seat = True


class Invalid(Refusal, ValueError):
    """A value that no game can hold. It is a ValueError so that pydantic reports it with its place."""


class Dice(Protocol):
    def roll(self, sides: int, purpose: str, seat: Seat) -> int:
        """The face of `seat`'s die. At one table, a purpose always gives the same face."""


class Rating(StrEnum):
    G = "G"
    PG = "PG"
    PG_13 = "PG-13"
    R = "R"
    NC_17 = "NC-17"

    @property
    def adult(self) -> bool:
        return self in (Rating.R, Rating.NC_17)


@dataclass(frozen=True)
class Outcome(Generic[StateT]):
    state: StateT
    events: Sequence[Tagged]
    summons: bool = False
    """Whoever is awaited now should be called to the table: a new Turn or Round, a hand-over."""
    ends: bool = False
    rating: Rating | None = None
    """A Rating agreed with this move. The table keeps it, out of undo's reach."""


class Rules(Protocol[StateT, MoveT, EventT]):
    """A game subclasses this. The defaults suit a game with no secrets, in which only moves count."""

    key: str
    name: str
    state_type: Any
    move_type: Any
    event_type: Any
    lead_seats: frozenset[Seat]
    """The seats that speak for the table: they end it, agree to undos and see everything."""
    lead_title: Text = Text.of("")
    """What a game with a single lead seat calls its holder, such as "Narrator"."""
    joint_writing: bool
    """Whether one player's words cannot be told from another's, so that erasure takes the game."""

    draft_kind: str = ""
    """The kind of event, if any, that holds a draft of narration which a later move posts."""

    def __hash__(self) -> int:
        return id(self)

    def start(self, title: str) -> StateT: ...

    def apply(self, state: StateT, seat: Seat, move: MoveT, dice: Dice) -> Outcome[StateT]:
        """The next state, or a `Refusal`."""

    def open_moves(self, state: StateT, seat: Seat) -> Sequence[MoveT]:
        """What `seat` can do now. A move that needs words is listed with them left blank."""

    def step(self, state: StateT, move: MoveT) -> str:
        """A few characters that change when a button drawn for `move` should stop working."""

    def awaited(self, state: StateT) -> frozenset[Seat]: ...

    def dice_follower(self, logged: LoggedDice) -> DiceFollower:
        """For `tableside verify`, which holds the dice in a game's events to its rolls."""

    def awaited_after_posts(self, state: StateT, posted: Mapping[Seat, int]) -> frozenset[Seat] | None:
        """Who is awaited once these seats have posted, or `None` while the game needs more than a post.

        `posted` is never empty, and gives each a number that is higher for a later post.
        """
        return None

    def plays_on(self, before: StateT, after: StateT, events: Sequence[Tagged]) -> bool:
        """Whether a move leaves earlier posts behind. One that is beside the play does not."""
        return True

    def in_secret(self, state: StateT, move: MoveT) -> MoveT:
        """`move` as it is made in a private thread: hidden, if it can be."""
        return move

    def must_agree(self, state: StateT, seat: Seat, move: MoveT) -> frozenset[Seat]:
        """The seats whose consent turns `move` from a Proposal into a move."""
        return frozenset()

    def subject(self, state: StateT, move: MoveT) -> str:
        """Names what `move` would write over, as that now stands. A seat keeps one unagreed move for each."""
        return cast(Tagged, move).kind

    def is_correction(self, state: StateT, move: MoveT) -> bool:
        """Whether `move` only puts words right, and so may be made after the ending.

        It raises a `Refusal` for an edit that would change more than words.
        """
        return False

    def seats_newcomer(self, move: MoveT) -> bool:
        """Whether someone without a seat may make `move`, and is given one by it."""
        return False

    def seats_needed(self, state: StateT) -> frozenset[Seat]:
        """An imported game must have all of these."""
        return self.awaited(state)

    def rolling(self, state: StateT) -> frozenset[Seat]:
        """Those of the awaited who could mistake a free roll for their move."""
        return self.awaited(state)

    def rewind(self, current: StateT, earlier: StateT) -> StateT:
        """The state after an undo: `earlier`, keeping whatever players have already been shown."""
        return earlier

    def keep_secrets(self, current: StateT, rewound: StateT) -> StateT:
        """`rewound`, with what was done in secret between the undone move and `current`."""
        return rewound

    def character_ids(self, state: StateT) -> set[int]:
        """Of those who exist, if moves make characters. An id that an undo frees may go to another."""
        return set()

    def recalled(self, start: StateT, events: Iterable[EventT]) -> StateT:
        """As much of a past state as `events` tell, for the book of someone who may see nothing newer."""
        return start

    def seen_by(self, state: StateT, seat: Seat | None) -> StateT:
        """`state` without what is hidden from `seat`. `None` is the public."""
        return state

    def event_seen_by(self, state: StateT, event: EventT, seat: Seat | None) -> EventT | None:
        """As much of a past event as `seat` may know, now that the game stands at `state`."""
        return event

    def dice_told(self, event: EventT) -> Iterable[tuple[str, int]]:
        """The purpose and sides of each die, hidden when it was rolled, that `event` makes public."""
        return ()

    def hand_rolled(self, event: EventT) -> Iterable[str]:
        """The purpose of each real die that `event` shows. A player typed its face, so it is in no roll."""
        return ()

    def narrated(self, event: EventT, change: Renarrate) -> EventT:
        """`event` with `change` applied to each place for narration, blank or not, always in one order.

        The engine stores narration as passages, apart from the log.
        """
        return event

    def reworded(self, state: StateT, topic: str, old: str, new: str) -> StateT:
        """`state` after a passage of narration has changed, if it is still showing that."""
        return state

    def redrafted(self, event: EventT, change: Callable[[str], str]) -> EventT:
        """An event of the `draft_kind`, with its draft changed."""
        return event

    def redrafted_state(self, state: StateT, change: Callable[[str], str]) -> StateT:
        """The same for drafts that are waiting to be posted."""
        return state

    def as_narrated_once(
        self, event: EventT, earlier: Sequence[EventT], by: Seat | None, *, marks_quotations: bool
    ) -> tuple[EventT, Seat | None]:
        """For an earlier release's log: `event` without what it repeats, and whose post it quotes, if any."""
        return event, None

    def forget(self, state: StateT, seat: Seat) -> Outcome[StateT]:
        """The game without `seat`'s characters, still playable by the others."""
        return Outcome(state, [])

    def words_about(self, event: EventT, seat: Seat) -> Iterable[str]:
        """Texts in `event` that go with `seat`'s characters, whoever wrote that version of them."""
        return ()

    def rewordings(self, event: EventT) -> Mapping[str, str]:
        """Each text in `event` that is mostly an earlier one, with that one. It goes if that one does."""
        return {}
