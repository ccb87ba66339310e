"""An export's rolls, against which a game checks the dice that its events show."""

from collections import deque
from collections.abc import Sequence

from bot.engine.dice import keyed_face
from bot.engine.events import Entry, Erased
from bot.games.following import Mismatch, ShownDie, require

_OTHER_ROLL = "It shows {shown}, but its roll is {logged}."
_NO_ROLL = "It shows {shown}, but no such roll was made."
_UNSHOWN = "No move shows the roll of {logged}."
_SKIPS = "It passes over a roll: an earlier move is missing, or this one is renumbered."


class LoggedRolls:
    """With gaps, a move may lack its rolls, or have only those that a later move made public."""

    def __init__(self, *, has_gaps: bool) -> None:
        self.has_gaps = has_gaps
        self.skips = 0
        self.erasures = 0
        self._seeds: list[str | None] = []
        self._waiting = deque[ShownDie]()
        self._faces: dict[tuple[str, int], int] = {}
        self._unshown: dict[tuple[str, int], ShownDie] = {}

    def begin(self, entry: Entry, seed: str | None) -> None:
        self.erasures += Erased() in entry.events
        self._waiting = deque(ShownDie(roll.purpose, roll.sides, roll.face) for roll in entry.rolls)
        self._faces |= {die[:2]: die.face for die in self._waiting}
        if self.has_gaps:
            self._unshown |= {die[:2]: die for die in self._waiting}
        if self._seeds[-1:] != [seed]:
            self._seeds.append(seed)

    def rolled(self, *options: ShownDie) -> int:
        if self.has_gaps:
            return self._find(options, self._seeds[-1:])
        require(self._waiting, _NO_ROLL.format(shown=_described(options[0])))
        if (logged := self._waiting.popleft()) not in options:
            raise Mismatch(_OTHER_ROLL.format(shown=_described(options[0]), logged=_described(logged)))
        return options.index(logged)

    def repeated(self, *options: ShownDie) -> None:
        may_be_unlisted = self.has_gaps and not all(die[:2] in self._faces for die in options)
        self._find(options, self._seeds if may_be_unlisted else ())

    def skipped(self, dice: int) -> None:
        require(self.has_gaps, _SKIPS)
        self.skips += dice

    def require_all_shown(self) -> None:
        for die in self._unshown.values() if self.has_gaps else self._waiting:
            raise Mismatch(_UNSHOWN.format(logged=_described(die)))

    def _find(self, options: Sequence[ShownDie], seeds: Sequence[str | None]) -> int:
        """Among the rolls so far, or else by the seeds. One from before an import is taken on trust."""
        found = [die for die in options if self._faces.get(die[:2]) == die.face] or [
            die
            for seed in reversed(seeds)
            for die in options
            if seed is None or keyed_face(seed, die.sides, die.purpose) == die.face
        ]
        if not found:
            raise Mismatch(_NO_ROLL.format(shown=_described(options[0])))
        for die in options:
            self._unshown.pop(die[:2], None)
        self._faces[found[0][:2]] = found[0].face
        return options.index(found[0])


def _described(die: ShownDie) -> str:
    return f"{die.face} on a d{die.sides} for {die.purpose!r}"
