"""An adventure as it stands. Its history, and whoever has left it, are in the log alone."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.games.protocol import Refusal, Seat, WrongSeat, record
from bot.games.text import Phrase
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import NARRATOR, Character, Track
from bot.games.two_dice.dice import ActionType, Sides
from bot.games.two_dice.limits import MOST_CHARACTERS, MOST_RECENT, Count, hold, hold_countable, hold_distinct
from bot.games.two_dice.moves import Harm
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
    kind: Literal["adventure"] = "adventure"

    def __post_init__(self) -> None:
        ids = [character.id for character in self.characters]
        hold_countable(self.created, self.contests, self.encounters)
        hold(len(ids) <= MOST_CHARACTERS, f"A table holds up to {MOST_CHARACTERS} characters in play.")
        hold(len(self.recent) <= MOST_RECENT, f"Only the last {MOST_RECENT} actions are kept at hand.")
        hold_distinct(ids, "Two characters share an id.")
        hold(max(ids, default=0) <= self.created, "A character's id is above the count of those created.")
        hold(set(self.on_stage) <= set(ids), "The Round or Contest has a character who is not in play.")
        rolls, at_hand = {c.id: c.rolls for c in self.characters}, [action.key for action in self.rulable]
        hold_distinct(at_hand, "One roll is listed twice.")
        counted = (who <= self.created and number <= rolls.get(who, number) for who, number in at_hand)
        hold(all(counted), "A roll is not counted in its character's rolls.")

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
        ids = self.stage.waiting if isinstance(self.stage, Acting | Contest) else ()
        return tuple(character for character in self.characters if character.id in ids)

    @property
    def unposted(self) -> tuple[Line, ...]:
        return self.stage.round.lines[self.stage.posted :] if isinstance(self.stage, InRound) else ()

    def find(self, character_id: int) -> Character | None:
        return next((character for character in self.characters if character.id == character_id), None)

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
            if seat not in (NARRATOR, character.who.seat):
                others = "the Narrator" if character.who.npc else "their own player or the Narrator"
                raise WrongSeat(f"{character.label} is not your character. Only {others} can do that.")
        return characters

    def planned(self, character_id: int, track: Track) -> int:
        """Harm in the Narrator's list that has yet to land."""
        blows = (blow for line in self.unposted for blow in line.blows)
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
