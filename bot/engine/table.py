"""A Table: one game in one channel, with everything that undo never touches."""

from dataclasses import dataclass, replace
from typing import Any, Generic, Literal

from bot.games.protocol import Rating, Rules, Seat, StateT, record
from bot.games.text import Name, Phrase
from bot.language import ENGLISH, Text, tr

UNDO_DEPTH = 20
MOST_SEATS = 1000

NO_ACCOUNT, ERASED_ACCOUNT = -1, -2
"""These stand for a seat's past holder: one whose id is not known, and one who has been erased."""
ERASED = Text("(erased)")
UNKNOWN = 0
"""Stands for whoever paused a game, once they have left it or it has been imported."""


@record
class Actor:
    """Who is asking, where and when."""

    user_id: int
    name: str
    channel_id: int
    """In a side thread, it is the game's."""
    at: int
    interaction_id: int | None = None
    guild_id: int | None = None
    moderator: bool = False
    age_restricted: bool | None = False
    """None where there is no telling. An adult game plays on there, and no game becomes one."""
    thread_id: int | None = None
    """The side thread that they are in, whether or not it has joined the game."""
    in_private: bool = False
    """Whether that is a private thread which has not joined, so that what they do there is not for all."""

    @property
    def place_id(self) -> int:
        return self.thread_id or self.channel_id


@record
class Sitter:
    """Whoever holds a seat. An empty seat has no `user_id`, and the name of its last holder."""

    user_id: int | None = None
    name: Name = ""
    acted_at: int = 0
    awaited_since: int | None = None
    remind_after: int | None = None
    takes_dms: bool = False
    """Whether they have said yes to a DM at each secret roll."""
    posted: int = 0
    """The moment of their last post in the channel."""


@record
class Limit:
    """A Line or a Veil. It has no author, on purpose."""

    number: int
    sort: Literal["line", "veil"]
    text: Phrase


@record
class Proposal:
    number: int
    """The version at which it was made."""
    move: dict[str, Any]
    step: str
    user_id: int
    name: Name
    seat: Seat | None
    waiting: tuple[int, ...]
    """The accounts that have yet to agree."""
    agreed: tuple[int, ...] = ()
    takes_back: tuple[dict[str, Any], ...] = ()
    """For an undo: the public events of the move that would go."""


@record
class Unagreed:
    """A Proposal with words in it that went without agreement. Its form opens with it again."""

    seat: Seat
    subject: str
    """What `Rules.subject` gave when it went."""
    move: dict[str, Any]


@record
class UndoPoint:
    version: int
    """The log entry that an undo would take back."""
    slot: int
    user_id: int | None
    """Who may take it back alone: nobody, if it rolled dice or was agreed on."""
    secret: bool = False
    """Whether the public knows nothing of the move, so that their undo passes over it."""
    buried: bool = False
    """Whether secret moves were made after it, which taking it back must keep."""
    holders: tuple[tuple[Seat, Name], ...] = ()
    """Who then held each seat that has changed hands since. A panel is drawn without reading the log."""
    played: int = 0
    """The body's `played` before the move, so that after its undo earlier posts count again."""


@record
class Body:
    seed: str
    sitters: tuple[Sitter, ...]
    """Indexed by seat."""
    started_at: int
    rating: Rating | None = None
    limits: tuple[Limit, ...] = ()
    paused_by: int | None = None
    resumed_at: int = 0
    proposal: Proposal | None = None
    undos: int = 0
    undo_points: tuple[UndoPoint, ...] = ()
    earlier_seeds: tuple[str, ...] = ()
    """Those that a restored backup replaced, oldest first. They stay secret until the ending."""
    has_adult_words: bool = False
    """Whether it holds words that were written under an adult Rating, here or in another game."""
    unmade: tuple[tuple[int, int], ...] = ()
    """Each id whose character an undo took away, with the count of `undos` that it last happened at."""
    language: str = ENGLISH
    unagreed: tuple[Unagreed, ...] = ()
    played: int = 0
    """The moment of the last move that took the play on. Only later posts bear on who is awaited."""
    posts_saved: int = 0
    """How often a post has changed a wait, which raises no version."""

    @property
    def is_adult(self) -> bool:
        return self.has_adult_words or bool(self.rating and self.rating.adult)


@dataclass(frozen=True)
class Table(Generic[StateT]):
    id: int
    rules: Rules[StateT, Any, Any]
    guild_id: int | None
    channel_id: int
    body: Body
    state: StateT
    version: int = 0
    ended: bool = False
    panel_id: int | None = None
    updated_at: int = 0

    def but(self, **changes: Any) -> "Table[StateT]":
        """This table with some fields of its body changed."""
        return replace(self, body=replace(self.body, **changes))

    def with_sitter(self, seat: Seat, sitter: Sitter) -> "Table[StateT]":
        """`seat` may be the next free number, which adds a seat."""
        sitters = self.body.sitters
        return self.but(sitters=(*sitters[:seat], sitter, *sitters[seat + 1 :]))

    def with_past_holder(self, seat: Seat, name: str, user_id: int | None = None) -> "Table[StateT]":
        """Only for telling of an old move. A holder whose id is unknown still fills the seat."""
        return self.with_sitter(seat, Sitter(user_id or NO_ACCOUNT, name))

    @property
    def paused(self) -> bool:
        return self.body.paused_by is not None

    @property
    def seats(self) -> frozenset[Seat]:
        return frozenset(range(len(self.body.sitters)))

    @property
    def empty_seats(self) -> frozenset[Seat]:
        return frozenset(seat for seat, sitter in enumerate(self.body.sitters) if sitter.user_id is None)

    @property
    def users(self) -> frozenset[int]:
        return self.users_at(self.seats)

    @property
    def revision(self) -> tuple[int, int]:
        """Of two copies of a table, the newer has the higher."""
        return self.version, self.body.posts_saved

    @property
    def posted(self) -> dict[Seat, int]:
        """The seats that have posted since play last went on, each with the moment of its last post."""
        return {seat: s.posted for seat, s in enumerate(self.body.sitters) if s.posted > self.body.played}

    @property
    def awaited(self) -> frozenset[Seat]:
        """The seats whose move it is."""
        after_posts = self.rules.awaited_after_posts(self.state, self.posted) if self.posted else None
        return self.rules.awaited(self.state) if after_posts is None else after_posts

    @property
    def awaited_users(self) -> frozenset[int]:
        return frozenset(s.user_id for s in self.body.sitters if s.user_id and s.awaited_since is not None)

    def seats_of(self, user_id: int) -> tuple[Seat, ...]:
        return tuple(seat for seat, sitter in enumerate(self.body.sitters) if sitter.user_id == user_id)

    def users_at(self, seats: frozenset[Seat]) -> frozenset[int]:
        return frozenset(s.user_id for seat, s in enumerate(self.body.sitters) if s.user_id and seat in seats)

    def is_lead(self, user_id: int) -> bool:
        return user_id in self.users_at(self.rules.lead_seats)

    @property
    def lead_names(self) -> list[str]:
        """Of those who sit in a lead seat, once each and unescaped."""
        return list(dict.fromkeys(map(self.name_at, sorted(self.rules.lead_seats - self.empty_seats))))

    def unmade_at(self, character: int) -> int:
        """Whatever named this id at a lower count of `undos` meant someone else."""
        return dict(self.body.unmade).get(character, 0)

    def name_at(self, seat: Seat) -> str:
        """The display name of the seat's holder, unescaped."""
        sitter = self.body.sitters[seat] if 0 <= seat < len(self.body.sitters) else Sitter()
        if sitter.user_id and not sitter.name:  # The log has no name for someone who never made a move.
            return ERASED() if sitter.user_id == ERASED_ACCOUNT else tr("(a former player)")
        return (sitter.name if sitter.user_id or self.ended else "") or tr("(empty seat)")
