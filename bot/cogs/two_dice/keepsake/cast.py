"""Everyone who was ever in the adventure. The state knows only those still in play."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.events import Entry
from bot.engine.table import Table
from bot.games.two_dice import events
from bot.games.two_dice.character import NARRATOR, Character
from bot.games.two_dice.stages import Blow
from bot.games.two_dice.state import Adventure


@dataclass(frozen=True)
class Member:
    character: Character
    in_play: bool = False
    last_blow: Blow | None = None


@dataclass(frozen=True)
class Cast:
    heroes: Sequence[Member]
    others: Sequence[Sequence[Member]]
    """NPCs, with like ones together."""
    fallen: Sequence[Member]


def cast(state: Adventure, entries: Sequence[Entry]) -> Cast:
    members: dict[int, Member] = {}
    for event in (event for entry in entries for event in entry.events):
        match event:
            case events.Created(characters):
                members |= {character.id: Member(character) for character in characters}
            case events.Edited(character):
                members[character.id] = Member(character)
            case events.Fell(character, blow):
                members[character.id] = Member(character, last_blow=blow)
    members |= {character.id: Member(character, in_play=True) for character in state.characters}
    everyone = list(members.values())
    return Cast(
        heroes=[member for member in everyone if not member.character.who.npc],
        others=_alike([member for member in everyone if member.character.who.npc]),
        fallen=[member for member in everyone if member.last_blow],
    )


def narrators(table: Table[Adventure], entries: Sequence[Entry]) -> list[str]:
    """Everyone who has had the Narrator's seat, in order, each by their latest name."""
    authors = (entry.author for entry in entries if entry.author and entry.author.seat == NARRATOR)
    by_account = {author.user_id or author.name: author.name for author in authors}
    return [name for name in dict.fromkeys(by_account.values()) if name] or [table.name_at(NARRATOR)]


def _alike(npcs: Sequence[Member]) -> list[list[Member]]:
    kinds: dict[object, list[Member]] = {}
    for npc in npcs:
        one = npc.character
        kinds.setdefault((one.who.name, one.action_die, one.approach_die, one.looks), []).append(npc)
    return list(kinds.values())
