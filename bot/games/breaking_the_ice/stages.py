"""The stages of a game, in order. Each holds only what exists at that stage."""

from typing import Annotated, Literal, TypeVar, get_args

from pydantic import Field

from bot.games.breaking_the_ice.events import Answered, Question
from bot.games.breaking_the_ice.sheet import (
    DATES,
    MOST_LEVELS,
    MOST_TURNS,
    PLAYERS,
    WEB_WORDS,
    Pace,
    Player,
    Sheet,
)
from bot.games.breaking_the_ice.turn_state import DateNumber, Die, Turn, TurnNumber
from bot.games.protocol import Invalid, Refusal, record
from bot.games.text import Prose
from bot.language import Text


@record
class Tone:
    kind: Literal["tone"] = "tone"


@record
class Names:
    """Favourite colours. A name may wait until the Traits."""

    pace: Pace = "one"
    kind: Literal["names"] = "names"


@record
class Webs:
    words_a_go: Literal[1, 3] = 1
    to_paste: Annotated[tuple[Player, ...], Field(max_length=2)] = ()
    """Whose webs, made elsewhere, are still to be entered. Empty if the webs grow here."""
    kind: Literal["webs"] = "webs"


@record
class Traits:
    kind: Literal["traits"] = "traits"


@record
class Conflicts:
    kind: Literal["conflicts"] = "conflicts"


@record
class Setting:
    kind: Literal["setting"] = "setting"


@record
class Opening:
    kind: Literal["opening"] = "opening"


@record
class BetweenTurns:
    date: DateNumber
    played: TurnNumber
    next_active: Player
    gained: bool
    unmoved: Prose = ""
    """After a Turn with no gain: how it leaves the two."""
    kind: Literal["between_turns"] = "between_turns"


@record
class EndOfDate:
    """After Date 1 or 2, with temporary levels to roll for."""

    date: Literal[1, 2]
    next_active: Player
    kind: Literal["end_of_date"] = "end_of_date"


@record
class Saves:
    date: Literal[1, 2]
    next_active: Player
    dice: Annotated[tuple[Die, ...], Field(max_length=MOST_LEVELS)]
    kind: Literal["saves"] = "saves"

    @property
    def tries_left(self) -> int:
        return sum(die.can_reroll for die in self.dice)


@record
class BeforeSecondDate:
    """After a setback, which the players may still be telling."""

    next_active: Player
    kind: Literal["before_second_date"] = "before_second_date"


@record
class Doubts:
    next_active: Player
    kind: Literal["doubts"] = "doubts"


@record
class FinalLevels:
    kind: Literal["final_levels"] = "final_levels"


@record
class Ending:
    """Releases 1.0.0 and 1.1.0 kept one answer to each joint question, in the first four fields."""

    together: Prose = ""
    fell_in_love: Prose = ""
    """One answer for both characters, as release 1.0.0 asked for it."""
    will_last: Prose = ""
    flash_forward: Prose = ""
    in_love: tuple[Prose, Prose] = ("", "")
    """When each character fell in love."""
    joint: Annotated[tuple[Answered, ...], Field(max_length=len(PLAYERS) * len(get_args(Question)))] = ()
    """Each player's own answers to the joint questions."""
    kind: Literal["ending"] = "ending"

    @property
    def answered(self) -> bool:
        return all(map(self.answered_for, PLAYERS))

    def answered_for(self, who: Player) -> bool:
        """One who leaves a joint question to their partner agrees with them."""
        has_love = self.in_love[who] or self._has_answer("fell_in_love")
        return bool(has_love) and self._has_answer("together") and self._has_answer("will_last")

    def _has_answer(self, question: Question) -> bool:
        return any(self.text(question, None, by) for by in (*PLAYERS, None))

    def text(self, question: Question, who: Player | None, by: Player | None) -> str:
        """The answer about one character, or else one player's, or else an earlier release's."""
        if who is not None:
            return self.in_love[who]
        if by is None:
            return str(getattr(self, question))
        return next((each.text for each in self.joint if (each.question, each.by) == (question, by)), "")


Setup = Tone | Names | Webs | Traits | Conflicts | Setting
BetweenDates = EndOfDate | Saves | BeforeSecondDate | Doubts
Stage = Setup | Opening | Turn | BetweenTurns | BetweenDates | FinalLevels | Ending
StageT = TypeVar("StageT", bound=Stage)

_ORDER = get_args(Stage)
_NEEDED_STAGE: dict[type, Text] = {
    Tone: Text("That is for when you are choosing the Genre and Rating."),
    Names: Text("That is for when you are choosing names and colours."),
    Webs: Text("That is for when you are growing the word webs."),
    Traits: Text("That is for when you are choosing Traits."),
    Conflicts: Text("That is for when you are choosing Conflicts."),
    Setting: Text("That is for when you are choosing the Setting."),
    Opening: Text("That is for when you are choosing who opens Date 1."),
    Turn: Text("That is for when you are playing a Turn."),
    BetweenTurns: Text("That is for when you are between Turns."),
    EndOfDate: Text("That is for when you are at the end of a Date."),
    Saves: Text("That is for when you are saving levels between Dates."),
    Doubts: Text("That is for when you are naming your doubts before Date 3."),
    FinalLevels: Text("That is for when you are rolling Final Levels."),
    Ending: Text("That is for when you are at the ending."),
}
_PRESENT_STAGE: dict[type, Text] = {
    Tone: Text("Now you are choosing the Genre and Rating."),
    Names: Text("Now you are choosing names and colours."),
    Webs: Text("Now you are growing the word webs."),
    Traits: Text("Now you are choosing Traits."),
    Conflicts: Text("Now you are choosing Conflicts."),
    Setting: Text("Now you are choosing the Setting."),
    Opening: Text("Now you are choosing who opens Date 1."),
    Turn: Text("Now you are playing a Turn."),
    BetweenTurns: Text("Now you are between Turns."),
    EndOfDate: Text("Now you are at the end of a Date."),
    Saves: Text("Now you are saving levels between Dates."),
    BeforeSecondDate: Text("Now you are about to begin Date 2."),
    Doubts: Text("Now you are naming your doubts before Date 3."),
    FinalLevels: Text("Now you are rolling Final Levels."),
    Ending: Text("Now you are at the ending."),
}


@record
class GainlessTurn:
    date: DateNumber
    number: TurnNumber
    active: Player
    told: Prose = ""
    """How it leaves the two. It is dropped once a later Turn has had no gain."""

    @property
    def key(self) -> tuple[int, int]:
        return self.date, self.number


@record
class Game:
    sheet: Sheet = Sheet()
    stage: Annotated[Stage, Field(discriminator="kind")] = Tone()
    gainless: Annotated[tuple[GainlessTurn, ...], Field(max_length=DATES * MOST_TURNS)] = ()
    """The Turns that had no gain, since how one leaves them may be told after play has gone on."""

    def __post_init__(self) -> None:
        """No move breaks these, but an imported file might."""
        stage, sheet = self.stage, self.sheet
        if isinstance(stage, Turn) and any(
            c.index >= len(sheet.compatibilities) for c in stage.compatibilities
        ):
            raise Invalid("The Turn has dice for a Compatibility that is not on the sheet.")
        if (
            isinstance(stage, Turn)
            and stage.request
            and set(stage.request.awards.compatibilities) - set(stage.to_affirm)
        ):
            raise Invalid("The request names a Compatibility that does not await the Guide.")
        if isinstance(stage, Saves) and sum(not die.success for die in stage.dice) != sheet.temporary:
            raise Invalid("The failed dice must be as many as the temporary levels.")
        growing = isinstance(stage, Webs) and not stage.to_paste
        if growing and all(len(character.web) >= WEB_WORDS for character in sheet.characters):
            raise Invalid("Both webs are full, so the game must be past them.")
        if len(sheet.arc) != self._dates_over:
            raise Invalid("The arc must have one entry for each Date that is over.")
        if sheet.attraction > MOST_LEVELS:
            raise Invalid("Attraction cannot pass {most}.", most=MOST_LEVELS)

    @property
    def _dates_over(self) -> int:
        if isinstance(self.stage, Turn | BetweenTurns | EndOfDate | Saves):
            return self.stage.date - 1
        return {"before_second_date": 1, "doubts": 2, "final_levels": 2, "ending": 3}.get(self.stage.kind, 0)

    def at(self, stage: type[StageT]) -> StageT:
        """The present stage, which a move needs to be this one."""
        if not isinstance(self.stage, stage):
            raise self._not_now(stage)
        return self.stage

    def has_reached(self, stage: type[Stage]) -> bool:
        return _ORDER.index(type(self.stage)) >= _ORDER.index(stage)

    def from_stage(self, stage: type[Stage]) -> None:
        """For what is first written at `stage`, and stays editable."""
        if not self.has_reached(stage):
            raise self._not_now(stage)

    def _not_now(self, stage: type) -> Refusal:
        needed, present = _NEEDED_STAGE[stage], _PRESENT_STAGE[type(self.stage)]
        return Refusal("{needed} {present} /date next shows the next step.", needed=needed, present=present)
