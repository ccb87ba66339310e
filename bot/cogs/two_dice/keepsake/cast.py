"""Everyone who was ever on stage. The state knows only those still in play."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from bot.engine.events import Corrected, Entry
from bot.games.protocol import Tagged
from bot.games.two_dice import events
from bot.games.two_dice.character import NARRATOR, Character, Who
from bot.games.two_dice.stages import Blow
from bot.games.two_dice.state import Adventure
from bot.ui.message.text import BARS

_SENTENCE = re.compile(r"(?<=[.!?…]\s)|(?<=\n)")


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
        self._first_looks: dict[int, str] = {}
        """As they were at the character's first roll."""
        self._have_rolled: set[int] = set()
        self._corrected_after_the_end: set[int] = set()

    def look_back(self, entry: Entry) -> None:
        for event in reversed(entry.events):
            self._follow_looks(event, is_correction=Corrected() in entry.events)
            match event:
                case events.Created() | events.Entered() | events.SentOff():
                    for character in event.characters:
                        self.members.setdefault(character.id, Member(character))
                        self._entrances[character.id] = entry.version, character.who.ordinal
                case events.Edited(character) | events.Given(character):
                    self.members.setdefault(character.id, Member(character))
                case events.Fell(character, blow):
                    self.members.setdefault(character.id, Member(character, last_blow=blow))

    def name(self, who: Who) -> str:
        """Without an extra's number."""
        return self.corrected(who.id, who.name) if who.npc or not who.ordinal else who.label

    def corrected(self, character: int, name: str) -> str:
        """A name that has since been put right, as opposed to changed in the course of the story."""
        now = self.members[character].character.who.name if character in self.members else name
        return now if name == now or SequenceMatcher(None, name, now).ratio() > 0.6 else name

    def looks(self, character: Character) -> tuple[str, str]:
        """What is on their sheet now, divided into what they began with and what was added in play."""
        first = self._first_looks.get(character.id)
        if not first or first == character.looks or BARS in character.looks:
            return character.looks, ""
        words, began, later = set(first.casefold().split()), "", ""
        for sentence in _SENTENCE.split(character.looks):
            own = sentence.casefold().split()
            if 2 * sum(word in words for word in own) >= len(own):
                began += sentence
            else:
                later += sentence
        if not began.strip() and character.id in self._corrected_after_the_end:
            return character.looks, ""
        return began.strip(), later.strip()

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

    def _follow_looks(self, event: Tagged, *, is_correction: bool) -> None:
        match event:
            case events.Acted(action):
                self._have_rolled.add(action.who.id)
            case events.Created() | events.Edited():
                for each in event.characters if isinstance(event, events.Created) else [event.character]:
                    if is_correction:
                        self._corrected_after_the_end.add(each.id)
                    if each.id in self._have_rolled:
                        self._have_rolled.remove(each.id)
                        self._first_looks[each.id] = each.looks
