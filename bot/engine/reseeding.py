"""A new seed for each running game of a restored backup, since the old one may have been shown since."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.engine.damage import UNREADABLE
from bot.engine.dice import new_seed, seed_hash
from bot.engine.events import Entry, Reseeded
from bot.engine.formats import AnyRules, log_row, read_table, table_row
from bot.engine.moves import Undo
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.store.queries.tables import LogRow, TableRow


class Reseeding:
    def __init__(self, games: Mapping[str, AnyRules], now: int) -> None:
        self._games = games
        self._now = now
        self.done = 0
        self.unreadable: list[int] = []
        """The games that keep their seed, being damaged or a later release's. Neither kind can be played."""

    def __call__(self, row: TableRow, last_logged: int | None) -> tuple[TableRow, LogRow] | None:
        try:
            table = _reseeded(read_table(row, self._games[row.game]))
            has_room = (last_logged or 0) < table.version
        except (*UNREADABLE, KeyError, TypeError, Refusal):  # SQLite lets any type into any column.
            has_room = False
        if not has_room:
            self.unreadable.append(row.id)
            return None
        self.done += 1
        entry = Entry(table.version, self._now, None, (Reseeded(seed_hash(table.body.seed)),))
        return table_row(table), log_row(table, entry)


def _reseeded(table: Table[Any]) -> Table[Any]:
    """It is no move, so the time of the last one and whoever is awaited stay as they were.

    Undo stops here. Otherwise a die could be taken back, and rolled again for another face.
    """
    body = table.body
    proposes_undo = body.proposal and body.proposal.move.get("kind") == Undo().kind
    return replace(table, version=table.version + 1).but(
        seed=new_seed(),
        earlier_seeds=(*body.earlier_seeds, body.seed),
        undo_points=(),
        proposal=None if proposes_undo else body.proposal,
    )
