"""The Narrator's call for a roll."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.games.protocol import Invalid, record
from bot.games.text import Phrase
from bot.games.two_dice.dice import ActionType, Ruling
from bot.games.two_dice.limits import MOST_IN_SCENE, Count, has_repeats


@record
class RollCall:
    number: Count
    characters: tuple[Count, ...]
    """Those who have yet to answer."""
    type: ActionType | None = None
    """Without one, each player chooses."""
    intent: Phrase = ""
    ruling: Ruling = Ruling.AS_ROLLED

    def __post_init__(self) -> None:
        if not 1 <= len(self.characters) <= MOST_IN_SCENE:
            raise Invalid("A call for a roll names from 1 to {most} characters.", most=MOST_IN_SCENE)

    @property
    def types(self) -> tuple[ActionType, ...]:
        """Those that answer it."""
        return (self.type,) if self.type else tuple(ActionType)


def calls_without(calls: Sequence[RollCall], ids: Collection[int]) -> tuple[RollCall, ...]:
    """A call closes once it waits for nobody."""
    left = ((call, tuple(c for c in call.characters if c not in ids)) for call in calls)
    return tuple(replace(call, characters=characters) for call, characters in left if characters)


def check_calls(calls: Sequence[RollCall], made: int, in_play: set[int]) -> None:
    numbers, called = [call.number for call in calls], [c for call in calls for c in call.characters]
    if has_repeats(numbers) or max(numbers, default=0) > made:
        raise Invalid("The calls for a roll are not numbered as they were made.")
    if has_repeats(called):
        raise Invalid("A character is called to roll twice.")
    if not in_play.issuperset(called):
        raise Invalid("A call for a roll has a character who is not in play.")
