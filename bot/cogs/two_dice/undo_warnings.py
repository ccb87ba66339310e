"""Warnings of the Narrator's secret work that an undo would lose, since it depends on the undone move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.cogs.two_dice.markdown import names_in_brief
from bot.games.protocol import Tagged
from bot.games.two_dice import events
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import Character
from bot.games.two_dice.state import Adventure
from bot.language import Text

_EDITED = Text(
    "Your offstage changes to {names} would be lost, as the exit is undone. Your log still has them."
)
_RETIRED = Text("It would bring back {names}, whom you retired offstage.")
_ROLLS = Text("The hidden rolls of {names} would go with it.")
_LIST = Text("Your list's changes to the actions of {names} would go with it.")


def lost_by_undo(table: AdventureTable, after: AdventureTable, move: Sequence[Tagged]) -> list[str]:
    state, kept = table.state, {action.key for action in _rolls(after.state)}
    exits = [each for event in move if isinstance(event, events.SentOff) for each in event.characters]
    offstage = [(left, state.find_offstage(left.id)) for left in exits]
    lines = (x for x in state.unposted if x.amended or x.narration or x.blows or x.struck == "narrator")
    losses = {
        _EDITED: [left.who for left, now in offstage if now and _unnumbered(now) != _unnumbered(left)],
        _RETIRED: [left.who for left, now in offstage if now is None],
        _ROLLS: [action.who for action in _rolls(state) if action.hidden and action.key not in kept],
        _LIST: [line.who for line in lines if line.action.key not in kept],
    }
    return [sentence(names=names_in_brief(whos)) for sentence, whos in losses.items() if whos]


def _rolls(state: Adventure) -> Iterator[Action]:
    yield from state.recent
    yield from (line.action for line in state.unposted)


def _unnumbered(character: Character) -> Character:
    """Preparing another of the same name numbers them, which is no work of the Narrator's."""
    return replace(character, who=replace(character.who, ordinal=0))
