"""Play with its dice, set small among the prose. `Lines` has the same methods, and tells it without them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from bot.cogs.two_dice import words
from bot.cogs.two_dice.picture import dice_of
from bot.games.protocol import Seat, Tagged
from bot.games.two_dice import events
from bot.games.two_dice.action import Action
from bot.games.two_dice.dice import Degree
from bot.games.two_dice.stages import Blow, Line
from bot.language import Text, tr
from bot.ui.drawing import Die
from bot.ui.keepsake.blocks import Block, Section
from bot.ui.keepsake.markup import macros

_VERDICTS = words.DEGREE | {Degree.OVERWHELMING: Text("Overwhelming")}


@dataclass(frozen=True)
class ShownAction:
    action: Action
    struck: bool = False

    @property
    def verdict(self) -> str:
        return tr("Struck") if self.struck else _VERDICTS[self.action.degree]()

    @property
    def note(self) -> str:
        """What the dice do not say for themselves."""
        return "" if self.struck or self.action.degree == self.action.rolled else tr("by ruling")

    @property
    def dice(self) -> list[Die]:
        dice = dice_of(self.action)
        return [replace(die, success=None, dropped=True, marks=0) for die in dice] if self.struck else dice


class Dice:
    def __init__(self, templates: str) -> None:
        self._macros = macros(templates, "dice.html")
        self._has_shown_real_dice = False

    def round(self, encounter: int, number: int) -> Block:
        return Section(self._macros.round(encounter, number))

    def action(self, action: Action, within: str) -> Iterator[Block]:
        yield self._row(ShownAction(action))

    def line(self, line: Line, narration: Sequence[Block], blows: Sequence[Blow]) -> Iterator[Block]:
        yield self._row(ShownAction(line.final, struck=line.struck is not None))
        yield from narration
        yield from map(self._macros.blow, blows)

    def blow(self, blow: Blow) -> Iterator[Block]:
        yield self._macros.blow(blow)

    def opposed(self, decided: events.Verdict) -> Iterator[Block]:
        yield self._macros.opposed(decided)

    def contest_ended(self, ended: events.ContestEnded) -> Iterator[Block]:
        yield self._macros.contest_ended(ended.winners)

    def other(self, event: Tagged) -> Iterator[Block]:
        """What only this edition tells."""
        match event:
            case events.ContestStarted(contest):
                yield self._macros.contest(contest)
            case events.RolledAgain(contest):
                yield self._macros.again(contest.leaders)
            case events.Healed() if event.marks:
                yield self._macros.healed(event)

    def before_passage(self, seat: Seat | None, text: str) -> Iterator[Block]:
        yield from ()

    def leave_place(self) -> Iterator[Block]:
        yield from ()

    def flush(self) -> Iterator[Block]:
        yield from ()

    def _row(self, shown: ShownAction) -> Markup:
        """Most books have no real dice, so the key to their mark stands where it is first used."""
        with_key = shown.action.by_hand and not self._has_shown_real_dice
        self._has_shown_real_dice |= with_key
        return Markup(self._macros.action(shown, with_key))
