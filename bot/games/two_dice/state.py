"""An adventure as it stands. Its history, and the text of the Narrator's notes, are in the log alone."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.games.protocol import Invalid, Refusal, Seat, WrongSeat, record
from bot.games.text import Phrase
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import NARRATOR, Character, JournalEntry, Track
from bot.games.two_dice.dice import ActionType, Sides
from bot.games.two_dice.limits import (
    FIRST_PREPARED,
    MOST_HELD,
    Count,
    check_countable,
    has_repeats,
)
from bot.games.two_dice.moves import Harm, Offer
from bot.games.two_dice.roll_call import RollCall, check_calls
from bot.games.two_dice.stages import Acting, Contest, FreePlay, InRound, Line, Stage, Tie


@record
class Glimpse:
    """A roll that was seen and then undone. Made again, it has the same type and the same dice."""

    character: Count
    seat: Count
    number: Count
    type: ActionType
    action_die: Sides
    approach_die: Sides
    by_hand: bool = False
    """Whether only real dice were seen. Their faces can be typed again, since they may have been mistyped."""


@record
class Note:
    """Points to a note's text, which is too long to save again with every move."""

    version: Count
    """The log entry that holds it."""
    about: Count | None = None


@record
class Departed:
    character: Character
    fell: bool
    """Whether they are out for good, rather than retired."""


@record
class Adventure:
    title: Phrase = ""
    characters: tuple[Character, ...] = ()
    stage: Annotated[Stage, Field(discriminator="kind")] = FreePlay()
    recent: tuple[Action, ...] = ()
    """The last few actions outside any Round or Contest."""
    unconfirmed: Harm | None = None
    """Harm that would fill a track, while the Narrator makes sure."""
    rollable_first: bool = False
    glimpses: tuple[Glimpse, ...] = ()
    created: Count = 0
    contests: Count = 0
    encounters: Count = 0
    offstage: tuple[Character, ...] = ()
    """Kept apart from `characters`, so that nothing which reads the cast can give them away."""
    notes: tuple[Note, ...] = ()
    """The Narrator's own."""
    journal: tuple[JournalEntry, ...] = ()
    written: Count = 0
    """The highest number that a journal entry has had."""
    scenes: Count = 0
    scene: Phrase = ""
    """The present scene's title."""
    away: tuple[Count, ...] = ()
    """Seats."""
    offers: tuple[Offer, ...] = ()
    departed: tuple[Departed, ...] = ()
    """The last few characters to leave the game."""
    approval_first: bool = False
    real_dice: bool = False
    prepared: tuple[Count, ...] = ()
    """The ids of the latest NPCs to be made offstage, so that none passes to another of the same name."""
    calls: tuple[RollCall, ...] = ()
    """Those that are open, oldest first."""
    calls_made: Count = 0
    kind: Literal["adventure"] = "adventure"

    def __post_init__(self) -> None:
        check_countable(
            self.created, self.contests, self.encounters, self.scenes, self.written, self.calls_made
        )
        self._check_sizes()
        self._check_references()
        check_calls(self.calls, self.calls_made, {character.id for character in self.characters})

    def _check_sizes(self) -> None:
        for field, too_many in MOST_HELD.items():
            if len(getattr(self, field)) > too_many.blanks["n"]:
                raise Invalid.of(too_many)

    def _check_references(self) -> None:
        ids = [character.id for character in self.characters]
        if not all(character.who.npc for character in self.offstage):
            raise Invalid("Only NPCs can be offstage.")
        every_id = [*ids, *(character.id for character in self.offstage)]
        if has_repeats(every_id):
            raise Invalid("Two characters share an id.")
        if any(self.created < id_ < FIRST_PREPARED for id_ in every_id):
            raise Invalid("A character's id is above the count of those created.")
        if has_repeats(note.version for note in self.notes):
            raise Invalid("One note is listed twice.")
        numbers = [entry.number for entry in self.journal]
        if has_repeats(numbers) or max(numbers, default=0) > self.written:
            raise Invalid("The journal's entries are not numbered as they were written.")
        if not set(self.on_stage) <= set(ids):
            raise Invalid("The Round or Contest has a character who is not in play.")
        rolls, rulable = {c.id: c.rolls for c in self.characters}, [action.key for action in self.rulable]
        if has_repeats(rulable):
            raise Invalid("One roll is listed twice.")
        counted = (
            not self.created < who < FIRST_PREPARED and number <= rolls.get(who, number)
            for who, number in rulable
        )
        if not all(counted):
            raise Invalid("A roll is not counted in its character's rolls.")

    @property
    def contest(self) -> Contest | None:
        """The Contest that is open, tied or not."""
        stage = self.stage
        return stage.contest if isinstance(stage, Tie) else stage if isinstance(stage, Contest) else None

    @property
    def last_contest(self) -> Contest | None:
        """The Contest that is open, or that was decided with nothing begun since."""
        return self.stage.settled if isinstance(self.stage, FreePlay) else self.contest

    @property
    def rulable(self) -> tuple[Action, ...]:
        """The rolls outside a Round that the Narrator can still rule on."""
        return (*self.recent, *(self.last_contest.actions if self.last_contest else ()))

    @property
    def on_stage(self) -> tuple[int, ...]:
        if isinstance(self.stage, InRound):
            return self.stage.round.cast
        return tuple(who.id for who in self.last_contest.parties) if self.last_contest else ()

    @property
    def waiting(self) -> tuple[Character, ...]:
        """Those whose roll the Round or Contest awaits."""
        if not isinstance(self.stage, Acting | Contest):
            return ()
        ids, in_contest = set(self.stage.waiting), isinstance(self.stage, Contest)
        return tuple(c for c in self.characters if c.id in ids and (in_contest or not self.sits_out(c)))

    @property
    def called(self) -> tuple[Character, ...]:
        """Those whose roll a call awaits."""
        ids = {character for call in self.calls for character in call.characters}
        return tuple(c for c in self.characters if c.id in ids) if ids else ()

    def find_call(self, number: int) -> RollCall | None:
        return next((call for call in self.calls if call.number == number), None)

    def sits_out(self, character: Character) -> bool:
        """Whether Rounds go on without them, unless the Narrator rolls for them."""
        return character.who.seat in self.away or self.awaits_approval(character)

    def awaits_approval(self, character: Character) -> bool:
        return self.approval_first and not character.approved

    @property
    def unposted(self) -> tuple[Line, ...]:
        return self.stage.round.lines[self.stage.posted :] if isinstance(self.stage, InRound) else ()

    def find(self, character_id: int) -> Character | None:
        return next((character for character in self.characters if character.id == character_id), None)

    def find_offstage(self, character_id: int) -> Character | None:
        return next((character for character in self.offstage if character.id == character_id), None)

    def character(self, character_id: int) -> Character:
        if character := self.find(character_id):
            return character
        raise Refusal("That character is no longer in play. /character list shows who is.")

    def named(self, ids: Iterable[int]) -> tuple[Character, ...]:
        if characters := tuple(self.character(character_id) for character_id in dict.fromkeys(ids)):
            return characters
        raise Refusal("Choose at least one character.")

    def controlled(self, seat: Seat, ids: Iterable[int]) -> tuple[Character, ...]:
        """The characters, if `seat` may play them all. The Narrator may stand in for anyone."""
        characters = self.named(ids)
        for character in characters:
            if seat in (NARRATOR, character.who.seat):
                continue
            if character.who.npc:
                raise WrongSeat(
                    "{name} is not your character. Only the Narrator can do that.", name=character.label
                )
            raise WrongSeat(
                "{name} is not your character. Only their own player or the Narrator can do that.",
                name=character.label,
            )
        return characters

    def planned(self, character_id: int, track: Track) -> int:
        """Harm in the Narrator's list that has yet to land."""
        blows = (b for line in self.unposted if not line.struck for b in line.blows if not b.outright)
        return sum(blow.who.id == character_id and blow.track is track for blow in blows)

    def with_characters(self, *changed: Character) -> "Adventure":
        by_id = {character.id: character for character in changed}
        return replace(self, characters=tuple(by_id.get(c.id, c) for c in self.characters))

    def in_round(self) -> InRound:
        if not isinstance(self.stage, InRound):
            raise Refusal("No Round is running. The Narrator starts one with /round start.")
        return self.stage

    def with_round(self, **changes: Any) -> "Adventure":
        stage = self.in_round()
        return replace(self, stage=replace(stage, round=replace(stage.round, **changes)))

    def line(self, character_id: int) -> Line:
        """A line of the Narrator's list that can still be changed."""
        self.in_round()
        for line in self.unposted:
            if line.who.id == character_id:
                return line
        raise Refusal(
            "That action is not waiting in the list. Once it is posted, only /table undo changes it."
        )

    def with_line(self, line: Line) -> "Adventure":
        lines = self.in_round().round.lines
        return self.with_round(lines=tuple(line if old.who.id == line.who.id else old for old in lines))
