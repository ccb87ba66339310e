"""What the harm in the Narrator's list will do once it is posted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.games.two_dice.character import Track
from bot.games.two_dice.stages import Blow, Line
from bot.games.two_dice.state import Adventure


class Forecast:
    """`lines` as they will stand, and who will have `fallen`, if the blows that come `first` land now."""

    def __init__(self, state: Adventure, lines: Sequence[Line], first: Sequence[Blow] = ()) -> None:
        self._state = state
        self._dealt: Counter[tuple[int, Track | None]] = Counter()
        self.fallen: set[int] = set()
        self._land(first)
        self.lines = tuple(self._posted(line) for line in lines)

    def _posted(self, line: Line) -> Line:
        if line.who.id in self.fallen:
            line = replace(line, struck="removed")
        return replace(line, blows=self._land(() if line.struck else line.blows))

    def _land(self, blows: Sequence[Blow]) -> tuple[Blow, ...]:
        landed = []
        for blow in blows:
            if (target := self._state.find(blow.who.id)) and target.id not in self.fallen:
                # An extra's marks count together.
                tally = (target.id, None if target.falls_at else blow.track)
                self._dealt[tally] += 1
                fatal = blow.outright or self._dealt[tally] == target.room(blow.track)
                self.fallen |= {target.id} if fatal else set()
                landed.append(replace(blow, fatal=fatal))
        return tuple(landed)
