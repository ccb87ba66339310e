"""Where an adventure's actions, harm and Rounds stand among its prose, in any edition."""

from collections.abc import Callable, Iterator, Sequence

from bot.cogs.two_dice.keepsake.dice import Dice
from bot.cogs.two_dice.keepsake.later_changes import LaterChanges
from bot.cogs.two_dice.keepsake.lines import Lines
from bot.engine.events import Entry
from bot.games.protocol import Seat, Tagged
from bot.games.two_dice import events
from bot.games.two_dice.character import NARRATOR
from bot.games.two_dice.stages import Blow, Line
from bot.ui.keepsake.blocks import Block
from bot.ui.keepsake.threads.steps import MoveKind

_IN_ROUNDS = events.RoundsStarted | events.LinePosted | events.RoundPosted
_IN_CONTESTS = events.ContestStarted | events.RolledAgain | events.ContestEnded
_ALONE = events.Acted | events.Revealed | events.Harmed | events.Marked | events.Fell | events.Healed


def kind_of(entry: Entry) -> MoveKind:
    """A free roll, or harm, makes sense wherever it is told. A Round or a Contest is told in order."""
    for event in entry.events:
        if isinstance(event, _IN_ROUNDS | _IN_CONTESTS):
            return "ordered"
        if isinstance(event, events.Acted) and event.within in ("contest", "round"):
            return "ordered"
    return "alone" if any(isinstance(event, _ALONE) for event in entry.events) else "silent"


class Play:
    def __init__(
        self, voice: Dice | Lines, later: LaterChanges, narration: Callable[[str], Sequence[Block]]
    ) -> None:
        self._voice, self._later, self._narration = voice, later, narration
        self._next_round: tuple[int, int] | None = None
        """The encounter and number of a Round whose heading has yet to be set."""
        self._is_under_way = False
        """Whether that Round has begun. Until it has, the Narrator is still telling the last one."""
        self._is_apart = False

    def tell(self, event: Tagged, version: int) -> Iterator[Block]:
        voice, later = self._voice, self._later
        match event:
            case events.Acted(action, "free" | "aside" | "contest" as within):
                yield from voice.action(later.as_ruled(action), within)
            case events.Revealed(action):
                yield from voice.action(later.as_ruled(action), "free")
            case events.ContestStarted(contest) if not later.was_rolled(contest):
                pass
            case events.ContestEnded(contest) if later.is_verdict(contest, version):
                yield from voice.contest_ended(event)
            case events.Harmed(who, owed):
                yield from voice.blow(later.numbered(Blow(who, owed.track, owed.cause), version))
            case events.Marked(who, mark) if not later.is_pick(event, version):
                yield from voice.blow(Blow(who, mark.track, mark.cause, mark.number))
            case events.Fell(_, blow):
                yield from voice.blow(blow)
            case events.RoundsStarted() | events.Acted() | events.LinePosted() | events.RoundPosted():
                yield from self._tell_round(event, version)
            case _:
                yield from voice.other(event)

    def before_passage(self, seat: Seat | None, text: str) -> Iterator[Block]:
        if not self._is_apart and (self._is_under_way or seat != NARRATOR):
            yield from self._round_heading()
        yield from self._voice.before_passage(seat, text)

    def leave_place(self, *, is_apart: bool) -> Iterator[Block]:
        self._is_apart = is_apart
        return self._voice.leave_place()

    def flush(self) -> Iterator[Block]:
        return self._voice.flush()

    def _tell_round(self, event: Tagged, version: int) -> Iterator[Block]:
        """Its actions are set where they were posted, between what the players tried and what came of it."""
        match event:
            case events.RoundsStarted(encounter):
                self._next_round, self._is_under_way = (encounter, 1), True
            case events.Acted(action):
                self._is_under_way |= not action.who.npc
            case events.LinePosted(line):
                yield from self._line(line, version)
            case events.RoundPosted():
                for line in event.lines[event.already :]:
                    yield from self._line(line, version)
                for verdict in event.verdicts:
                    yield from self._voice.opposed(verdict)
                self._next_round = None if event.last else (event.encounter, event.number + 1)
                self._is_under_way = False

    def _round_heading(self) -> Iterator[Block]:
        if self._next_round:
            yield from self._voice.flush()
            yield self._voice.round(*self._next_round)
            self._next_round = None

    def _line(self, line: Line, version: int) -> Iterator[Block]:
        yield from self._round_heading()
        blows = [self._later.numbered(blow, version) for blow in line.blows]
        yield from self._voice.line(line, self._narration(line.narration), blows)
