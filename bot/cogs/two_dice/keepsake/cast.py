"""Everyone who was ever on stage. The state knows only those still in play."""

from dataclasses import dataclass

from bot.engine.events import Entry
from bot.games.two_dice import events
from bot.games.two_dice.character import NARRATOR, Character
from bot.games.two_dice.stages import Blow
from bot.games.two_dice.state import Adventure


@dataclass(frozen=True)
class Member:
    character: Character
    in_play: bool = False
    last_blow: Blow | None = None


class Cast:
    """Read from the log backwards, so the first that is seen of anyone is how they ended up."""

    def __init__(self, state: Adventure) -> None:
        self.members = {character.id: Member(character, in_play=True) for character in state.characters}
        self._entrances: dict[int, tuple[int, int]] = {}

    def look_back(self, entry: Entry) -> None:
        for event in reversed(entry.events):
            match event:
                case events.Created() | events.Entered() | events.SentOff():
                    for character in event.characters:
                        self.members.setdefault(character.id, Member(character))
                        self._entrances[character.id] = entry.version, character.who.ordinal
                case events.Edited(character) | events.Given(character):
                    self.members.setdefault(character.id, Member(character))
                case events.Fell(character, blow):
                    self.members.setdefault(character.id, Member(character, last_blow=blow))

    @property
    def everyone(self) -> list[Member]:
        """In order of appearance."""
        return sorted(self.members.values(), key=lambda one: self._entrances.get(one.character.id, (0, 0)))

    @property
    def heroes(self) -> list[Member]:
        return [member for member in self.everyone if member.character.who.seat != NARRATOR]

    @property
    def others(self) -> list[list[Character]]:
        """NPCs, with like ones together."""
        kinds: dict[object, list[Character]] = {}
        for one in (member.character for member in self.everyone if member.character.who.npc):
            kinds.setdefault((one.who.name, one.action_die, one.approach_die, one.looks), []).append(one)
        return list(kinds.values())
