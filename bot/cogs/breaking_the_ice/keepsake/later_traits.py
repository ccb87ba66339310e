"""Which Traits came to light in play, so that the front of the book gives none of them away."""

from bot.engine.events import Entry
from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.sheet import MOST_TRAITS, PLAYERS, Sheet, Trait
from bot.games.protocol import Seat


class LaterTraits:
    """Read from the log backwards. It follows each Trait on the sheet through its rewordings to its start."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._became = {(who, t.text): t.text for who in PLAYERS for t in sheet.characters[who].traits}
        """For each wording that a Trait has had, the one that it has now."""
        self._added_at: dict[tuple[Seat, str], int] = {}
        self._first_turn: int | None = None

    def look_back(self, entry: Entry) -> None:
        for event in reversed(entry.events):
            match event:
                case events.TurnBegan():
                    self._first_turn = entry.version
                case (
                    events.TraitAdded(who, trait)
                    | events.SaveTried(who, trait)
                    | events.LateSetback(who, trait)
                ):
                    self._note_added(who, trait.text, entry.version)
                case events.Wrote("traits", int(who), added, removed):
                    new = list(added[:MOST_TRAITS])
                    for old in removed[: len(new)]:
                        new.remove(reworded := max(new, key=lambda text: _shared_words(old, text)))
                        self._became[who, old] = self._became.get((who, reworded), "")
                    for text in new:
                        self._note_added(who, text, entry.version)

    def of(self, who: Seat) -> list[Trait]:
        began = self._first_turn
        traits = self._sheet.characters[who].traits
        return [each for each in traits if began and self._added_at.get((who, each.text), 0) > began]

    def as_corrected(self, who: Seat, text: str) -> str:
        return self._became.get((who, text)) or text

    def _note_added(self, who: Seat, text: str, version: int) -> None:
        self._added_at[who, self._became.get((who, text), "")] = version


def _shared_words(first: str, second: str) -> int:
    return len({*first.casefold().split()} & {*second.casefold().split()})
