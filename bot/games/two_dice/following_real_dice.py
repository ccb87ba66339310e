"""Real dice follow from no seed, so a log is held to the house rule, and to the faces that it first gave."""

from bot.games.following import require
from bot.games.protocol import Seat
from bot.games.two_dice.action import Action, Die
from bot.games.two_dice.character import NARRATOR
from bot.games.two_dice.ledger import Ledger

_Key = tuple[int, int]
_Typed = tuple[Die, Die] | None
"""`None` for a roll of the bot's."""

_RULE_OFF = "It shows real dice, but the house rule was off."
_OTHER_ROLL = "It differs from the roll that it repeats, in its real dice or in whether it was hand-rolled."


class RealDiceFollower:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._logged = ledger, ledger.logged
        self._is_on = self._has_been_on = False
        self._standing: dict[_Key, _Typed] = {}
        """How each roll was last made. With gaps, only those that no unseen move can have replaced."""
        self._ever_typed: set[tuple[_Key, _Typed]] = set()

    @property
    def position(self) -> tuple[bool, int]:
        return self._is_on, len(self._standing)

    def rewind(self, position: tuple[bool, int]) -> None:
        self._is_on, standing = position
        while self._logged.has_gaps and len(self._standing) > standing:
            self._standing.popitem()

    def switch(self, *, on: bool) -> None:
        self._is_on = on
        self._has_been_on |= on

    def made(self, action: Action, seat: Seat | None) -> None:
        seen = self._ledger.lifetime[action.who.id].seen
        roll = action.number, self._logged.erasures  # An erasure forgets what its player has seen.
        if action.by_hand:
            require(self._is_on, _RULE_OFF)
            may_replace = seat == NARRATOR or self._logged.has_gaps or self._is_shared(action)
            require(may_replace or roll not in seen, "Real dice replace a roll of the bot's that was seen.")
            self._ever_typed.add((action.key, _typed(action)))
        elif not (action.hidden or action.who.npc):
            seen.add(roll)
        if action.hidden:  # An undo that passes over it can lose track of what was seen.
            seen.clear()
        if not (action.hidden and self._logged.has_gaps):
            self._standing[action.key] = _typed(action)

    def repeated(self, action: Action) -> None:
        """With gaps, this may be the first that the reader sees of a hidden roll."""
        typed, has_gaps = _typed(action), self._logged.has_gaps
        require(self._has_been_on or not typed, _RULE_OFF)
        if self._is_shared(action):
            require(has_gaps or not typed or (action.key, typed) in self._ever_typed, _OTHER_ROLL)
            return
        if has_gaps and not action.hidden:
            self._standing.setdefault(action.key, typed)
        require(self._standing.get(action.key, typed if has_gaps else None) == typed, _OTHER_ROLL)

    def _is_shared(self, action: Action) -> bool:
        return self._ledger.lifetime[action.who.id].is_shared


def _typed(action: Action) -> _Typed:
    return (action.action_die, action.approach_die) if action.by_hand else None
