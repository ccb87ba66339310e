"""Which of a table's texts are one account's.

The log names each move's author, and text belongs to the author of the move in which it first
appears, or to its proposer if that move dropped a Proposal. A rewording of it goes with it.
It is then replaced wherever it is quoted.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.engine import events
from bot.engine.events import Author, Entry, game_events, last_holders
from bot.engine.formats import AnyRules, read_entry
from bot.engine.player_text import map_words, words_in
from bot.engine.table import Table
from bot.games.protocol import Seat, Tagged
from bot.language import tr
from bot.store.queries.tables import LogRow

Redact = Callable[[str], str]

# Lines and Veils have no author and protect the others, and a seat's name is not play.
_NOT_PLAY = events.LimitAdded | events.LimitRemoved | events.SeatTaken


class AccountTexts:
    """Reads the log in order. Of other people's texts it keeps only the hashes."""

    def __init__(self, rules: AnyRules, user_id: int) -> None:
        self._rules, self._user_id = rules, user_id
        self.version = 0
        self.players = set[int | None]()
        self._holders = dict[Seat, int | None]()
        self._seen = set[int]()
        self._theirs = dict[str, None]()
        self._about = defaultdict[Seat, dict[str, None]](dict)
        self._has_damaged_move = False

    def read(self, rows: Sequence[LogRow], seats: frozenset[Seat]) -> None:
        for row in rows:
            self.version = row.version
            if entry := read_entry(self._rules, row):
                self._note(entry, row.user_id == self._user_id, seats)
            elif row.user_id == self._user_id:
                self._has_damaged_move = True

    def seats(self, table: Table[Any]) -> list[Seat]:
        """The seats that the account holds, and those that it left and nobody has taken."""
        left = (seat for seat in table.empty_seats if self._holders.get(seat) == self._user_id)
        return [*table.seats_of(self._user_id), *left]

    def redactor(self, table: Table[Any]) -> Redact:
        """Each of the account's texts gets a numbered stand-in, so that names stay distinct."""
        in_state = dict.fromkeys(words_in(table.state))
        theirs = [*self._theirs, *(text for seat in self.seats(table) for text in self._about[seat])]
        if self._has_damaged_move:  # What nobody else wrote may be from that move.
            theirs += [text for text in in_state if hash(text) not in self._seen]
        numbered = (tr("(erased {number})", number=number) for number in itertools.count(1))
        unused = (text for text in numbered if hash(text) not in self._seen and text not in in_state)
        stand_ins = {text: next(unused) for text in dict.fromkeys(theirs)}
        return lambda text: stand_ins.get(text, text)

    def _note(self, entry: Entry, own: bool, seats: frozenset[Seat]) -> None:
        for event in entry.events:
            wrote = (
                self._holders.get(event.seat) == self._user_id if isinstance(event, events.Dropped) else own
            )
            reworded = {} if isinstance(event, events.TableEvent) else self._rules.rewordings(event)
            for text in [] if isinstance(event, _NOT_PLAY) else words_in(event):
                if (wrote or reworded.get(text) in self._theirs) and hash(text) not in self._seen:
                    self._theirs[text] = None
                self._seen.add(hash(text))
        holders = last_holders([entry])
        self._holders |= holders
        self.players.update(holders.values())
        for event, seat in itertools.product(game_events([entry]), seats):
            self._about[seat] |= dict.fromkeys(self._rules.words_about(event, seat))


def entry_without(entry: Entry, user_id: int, redact: Redact) -> Entry:
    own = entry.author is not None and entry.author.user_id == user_id

    def without(event: Tagged) -> Tagged:
        if own and isinstance(event, events.SeatTaken):
            return replace(event, name="")
        return event if isinstance(event, _NOT_PLAY) else map_words(event, redact)

    author = Author(None, "", entry.author.seat) if entry.author and own else entry.author
    return replace(entry, author=author, events=tuple(map(without, entry.events)))
