"""Every character's counts at one point of a log, kept so that an undo can take them back."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from bot.games.following import LoggedDice, Mismatch, require
from bot.games.protocol import Seat
from bot.games.two_dice.character import Who
from bot.games.two_dice.counts import Counts, Location, Pair, either


@dataclass
class Lifetime:
    """All that a character id has had, undone moves included: a roll made again keeps its seat and dice."""

    seats: set[Seat] = field(default_factory=set)
    dice: set[Pair] = field(default_factory=set)
    rolls: int = 0
    has_hidden_roll: bool = False
    seen: set[tuple[int, int]] = field(default_factory=set)
    """The bot's open rolls, by their number and how many erasures the log had had."""
    is_shared: bool = False
    """Whether the id passed to a second character after the first had left."""


class Ledger:
    def __init__(self, logged: LoggedDice) -> None:
        self.logged = logged
        self.counts: dict[int, Counts] = {}
        self.lifetime = defaultdict[int, Lifetime](Lifetime)
        self.has_undone = False
        self._replaced: list[tuple[int, Counts | None]] = []

    @property
    def position(self) -> int:
        return len(self._replaced)

    def rewind(self, position: int, *, keeps_secrets: bool) -> None:
        self.has_undone = True
        while len(self._replaced) > position:
            id_, old = self._replaced.pop()
            new = self.counts.pop(id_)
            if old:
                self.counts[id_] = either(old, new) if keeps_secrets else old

    def put(self, count: Counts) -> None:
        who = count.character.who
        self._replaced.append((who.id, self.counts.get(who.id)))
        self.counts[who.id] = count
        self.lifetime[who.id].seats.add(who.seat)
        self.lifetime[who.id].dice |= count.dice

    def of(self, who: Who) -> Counts:
        if who.id not in self.counts:
            raise Mismatch("No earlier move brought that character into play.")
        return self.counts[who.id]

    def in_their_seat(self, who: Who, place: Location = "in play") -> Counts:
        """When a borrower is erased, the character goes back to their lender with no event."""
        count = self.of(who)
        require(count.place == place, f"That character is not {place}.")
        if who.seat == count.character.lent_by and self.erased_since(count):
            self.put(count := replace(count, character=replace(count.character, who=who, lent_by=None)))
        require(who.seat == count.character.who.seat, "That is not the character's seat.")
        return count

    def erased_since(self, count: Counts) -> bool:
        """Whether someone has been erased since the character came to their seat. The log hides who."""
        return count.erasures < self.logged.erasures
