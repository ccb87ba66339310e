"""An adventure's cast as it once stood, rebuilt from its events for someone who has left."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bot.games.protocol import Invalid
from bot.games.two_dice import events
from bot.games.two_dice.cast import remembered
from bot.games.two_dice.character import Character, JournalEntry, Owed
from bot.games.two_dice.limits import FIRST_PREPARED, MOST_CHARACTERS, MOST_JOURNAL_ENTRIES
from bot.games.two_dice.state import Adventure, Departed


def recalled(start: Adventure, happened: Iterable[events.Event]) -> Adventure:
    """The characters with their harm, the scene and the journal. It holds no Round, roll or note."""
    cast, journal = _Cast(), dict[int, JournalEntry]()
    for event in happened:
        if isinstance(event, events.SceneOpened):
            start = replace(start, scenes=event.number, scene=event.title)
        _follow_journal(journal, event)
        with suppress(KeyError, Invalid):  # An erased or imported log need not add up.
            cast.follow(event)
    everyone = list(cast.everyone.values())
    return replace(
        start,
        characters=tuple(c for c in everyone if c.id not in cast.offstage)[:MOST_CHARACTERS],
        offstage=tuple(c for c in everyone if c.id in cast.offstage and c.who.npc)[:MOST_CHARACTERS],
        departed=remembered(cast.departed),
        journal=tuple(journal.values())[:MOST_JOURNAL_ENTRIES],
        written=max(journal, default=0),
        created=max((c.id for c in everyone if c.id < FIRST_PREPARED), default=0),
    )


def _follow_journal(journal: dict[int, JournalEntry], event: events.Event) -> None:
    match event:
        case events.Journaled(entry):
            journal[entry.number] = entry
        case events.GearBrought(_, entries):
            journal |= {entry.number: entry for entry in entries}
        case events.CrossedOut(entry):
            journal.pop(entry.number, None)


class _Cast:
    def __init__(self) -> None:
        self.everyone: dict[int, Character] = {}
        self.offstage: set[int] = set()
        self.departed: list[Departed] = []

    def follow(self, event: events.Event) -> None:
        match event:
            case events.Created(characters) | events.Entered(characters):
                self._put(*characters)
                self.offstage -= {character.id for character in characters}
            case events.Prepared(characters) | events.SentOff(characters):
                self._put(*characters)
                self.offstage |= {character.id for character in characters}
            case events.Edited(character) | events.Given(character):
                self._put(character)
            case events.Approved(who):
                self._put(replace(self.everyone[who.id], approved=True))
            case events.Harmed(who, owed):
                old = self.everyone[who.id]
                self._put(replace(old, owed=(*old.owed, owed), harms=owed.serial))
            case events.Marked(who, mark):
                old = self.everyone[who.id]
                picked = [owed for owed in old.owed if _is_pick(event, owed)][:1]
                self._put(replace(old.cleared_of(picked), marks=(*old.marks, mark)))
            case events.Healed(who, marks, unpicked):
                self._put(self.everyone[who.id].cleared_of((*marks, *unpicked)))
            case events.Retired(whos) | events.Scrapped(whos):
                self.departed += [Departed(self.everyone.pop(who.id), fell=False) for who in whos]
            case events.Fell(character):
                self.departed.append(Departed(self.everyone.pop(character.id), fell=True))

    def _put(self, *characters: Character) -> None:
        self.everyone |= {character.id: character for character in characters}


def _is_pick(marked: events.Marked, owed: Owed) -> bool:
    if marked.serial is None:
        return (marked.mark.track, marked.mark.cause) == (owed.track, owed.cause)
    return marked.serial == owed.serial
