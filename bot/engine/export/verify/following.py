"""Compares an export's rolls with its events: each die must be the one that the rules roll there."""

from typing import Any, NamedTuple

from bot.engine.events import Entry, Erased, Opened, Reseeded, game_events, taken_back
from bot.engine.export.reading import ExportFile
from bot.engine.export.verify.logged_rolls import LoggedRolls
from bot.games.following import Mismatch, require
from bot.games.protocol import Refusal

_REFUSED = "The rules would have refused it."
_NOT_CHECKED = "The moves after that one were not compared with their rolls."


class _Undoable(NamedTuple):
    """A move that an undo could still take back."""

    version: int
    before: Any
    is_secret: bool


class LogFollower:
    """Takes the log's moves in order. It stops at the first fault, as one fault makes many more."""

    def __init__(self, export: ExportFile) -> None:
        self._export, self._rules = export, export.rules
        self.dice = LoggedRolls(has_gaps=not (export.header.whole or export.rules.joint_writing))
        self._game = export.rules.dice_follower(self.dice)
        self._undoable: list[_Undoable] = []
        self._played: set[int] = set()
        self._faults: list[str] = []

    def follow(self, entry: Entry, seed: str | None) -> None:
        """Before an import, the `seed` is not known."""
        if not self._faults:
            try:
                self._follow(entry, seed)
            except (Mismatch, Refusal) as error:
                cause = error if isinstance(error, Mismatch) else _REFUSED
                self._faults = [f"Move {entry.version}: {cause}", _NOT_CHECKED]

    def finish(self) -> list[str]:
        if not self._faults:
            try:
                self._game.finish(self._export.state)
                self.dice.require_all_shown()
            except Mismatch as error:
                self._faults = [f"The state: {error}"]
        return self._faults

    def _follow(self, entry: Entry, seed: str | None) -> None:
        self.dice.begin(entry, seed)
        events, undone = game_events([entry]), taken_back(entry)
        require(len(undone) + bool(events) <= 1, "An undo takes back one move, and does nothing else.")
        for version in undone & self._played:
            self._undo(version)
        if events:
            seat = entry.author.seat if entry.author else None
            require(seat is None or seat < len(self._export.header.seats), "The table has no such seat.")
            is_public = any(self._rules.event_seen_by(self._export.state, event, None) for event in events)
            self._undoable.append(_Undoable(entry.version, self._game.position, not is_public))
            self._played.add(entry.version)
            self._game.follow(events, seat)
        if any(isinstance(event, Opened | Reseeded | Erased) for event in entry.events):
            self._undoable.clear()
        if not self.dice.has_gaps:
            self.dice.require_all_shown()

    def _undo(self, version: int) -> None:
        """An undo takes back the last move, or passes over secret ones to the last that is public."""
        place = len(self._undoable) - 1
        while place > 0 and self._undoable[place].is_secret and self._undoable[place].version != version:
            place -= 1
        is_last = place >= 0 and self._undoable[place].version == version
        require(is_last, f"It undoes move {version}, which no undo could take back then.")
        undone = self._undoable.pop(place)
        self._game.rewind(undone.before, keeps_secrets=place < len(self._undoable) or self.dice.has_gaps)
