"""The stages of play: free play, a Contest and its tie, and the two halves of a Round."""

from typing import Literal

from bot.games.protocol import Invalid, record
from bot.games.text import Phrase, Prose
from bot.games.two_dice.action import Action, leaders
from bot.games.two_dice.character import Track, Who
from bot.games.two_dice.limits import (
    MOST_IN_SCENE,
    MOST_OPPOSITIONS,
    Count,
    check_countable,
    has_repeats,
)
from bot.language import Plural


@record
class Contest:
    number: Count
    parties: tuple[Who, ...]
    stakes: Phrase = ""
    actions: tuple[Action, ...] = ()
    bout: Count = 1
    """Rises each time the tied characters roll again."""
    kind: Literal["contest"] = "contest"

    def __post_init__(self) -> None:
        ids, rolled = [who.id for who in self.parties], [action.who.id for action in self.actions]
        check_countable(self.bout)
        if len(ids) > MOST_IN_SCENE:
            raise Invalid(
                Plural(
                    "A Contest holds up to {n} character.",
                    "A Contest holds up to {n} characters.",
                    MOST_IN_SCENE,
                )
            )
        if has_repeats(ids):
            raise Invalid("A character is in the Contest twice.")
        if has_repeats(rolled):
            raise Invalid("A character has rolled twice in the Contest.")
        if not set(rolled) <= set(ids):
            raise Invalid("Only a Contest's parties roll in it.")

    @property
    def waiting(self) -> tuple[int, ...]:
        rolled = {action.who.id for action in self.actions}
        return tuple(who.id for who in self.parties if who.id not in rolled)

    @property
    def leaders(self) -> tuple[Who, ...]:
        return leaders(self.actions)


@record
class Tie:
    contest: Contest
    kind: Literal["tie"] = "tie"

    def __post_init__(self) -> None:
        if self.contest.waiting or len(self.contest.leaders) < 2:
            raise Invalid("That Contest is not tied.")


@record
class FreePlay:
    settled: Contest | None = None
    """The Contest just decided, which a ruling can still turn."""
    kind: Literal["free"] = "free"


@record
class Blow:
    """Harm to one character."""

    who: Who
    track: Track
    cause: Phrase = ""
    number: Count | None = None
    """The number marked. Without one, the character's player picks."""
    fatal: bool = False
    outright: bool = False
    """Whether it takes an NPC out whatever their tracks hold. Its own track then means nothing."""


@record
class Line:
    """An action in the Narrator's list. Until it is posted, all but `action` is private."""

    action: Action
    arrival: Count
    amended: Action | None = None
    struck: Literal["narrator", "removed"] | None = None
    narration: Prose = ""
    blows: tuple[Blow, ...] = ()

    def __post_init__(self) -> None:
        if len(self.blows) > MOST_IN_SCENE:
            raise Invalid(
                Plural(
                    "One action deals harm up to {n} time.",
                    "One action deals harm up to {n} times.",
                    MOST_IN_SCENE,
                )
            )
        if self.final.key != self.action.key:
            raise Invalid("A line's two actions are not the same roll.")

    @property
    def who(self) -> Who:
        return self.action.who

    @property
    def final(self) -> Action:
        return self.amended or self.action

    @property
    def rank(self) -> tuple[int, int, int]:
        """Lowest initiative first, then the lower Action die, then whoever rolled first."""
        return self.action.initiative, self.action.action_die.face, self.arrival


@record
class Opposition:
    """A Contest within a Round, which that Round's rolls decide."""

    parties: tuple[Who, ...]
    stakes: Phrase = ""


@record
class Round:
    encounter: Count
    number: Count
    """Counts from 1 in each encounter."""
    cast: tuple[Count, ...]
    lines: tuple[Line, ...] = ()
    """In the order in which they are told."""
    oppositions: tuple[Opposition, ...] = ()

    def __post_init__(self) -> None:
        acted = [line.who.id for line in self.lines]
        check_countable(self.number)
        if len({*self.cast, *acted}) > MOST_IN_SCENE:
            raise Invalid(
                Plural(
                    "A Round holds up to {n} character.", "A Round holds up to {n} characters.", MOST_IN_SCENE
                )
            )
        if len(self.oppositions) > MOST_OPPOSITIONS:
            raise Invalid(
                Plural(
                    "A Round holds up to {n} Contest.", "A Round holds up to {n} Contests.", MOST_OPPOSITIONS
                )
            )
        if has_repeats(self.cast):
            raise Invalid("A character is in the Round twice.")
        if has_repeats(acted):
            raise Invalid("A character has acted twice in the Round.")

    @property
    def yet_to_act(self) -> tuple[int, ...]:
        acted = {line.who.id for line in self.lines}
        return tuple(character for character in self.cast if character not in acted)


@record
class Acting:
    """Everyone rolls, in any order."""

    round: Round
    kind: Literal["acting"] = "acting"

    @property
    def posted(self) -> int:
        return 0

    @property
    def waiting(self) -> tuple[int, ...]:
        return self.round.yet_to_act


@record
class Telling:
    """The rolls are closed, and the Narrator posts the list one action at a time."""

    round: Round
    posted: Count
    absent: tuple[Who, ...] = ()
    """Whom the Round went on without."""
    kind: Literal["telling"] = "telling"

    def __post_init__(self) -> None:
        if self.posted > len(self.round.lines):
            raise Invalid("More lines are posted than the Round has.")


InRound = Acting | Telling
Stage = FreePlay | Contest | Tie | Acting | Telling


def tied(lines: tuple[Line, ...], line: Line) -> bool:
    return sum(other.action.initiative == line.action.initiative for other in lines) > 1
