"""A long log, as one reader may see it, without holding it whole."""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

from bot.engine.engine import Engine
from bot.engine.events import Entry, game_events, taken_back
from bot.engine.play.undo import is_secret
from bot.engine.table import UNDO_DEPTH, Table
from bot.engine.view import View
from bot.engine.visibility import Told, dice_told

Progress = Callable[[int, int], None]
"""(done, total)"""


def ignore_progress(done: int, total: int) -> None:
    """The `Progress` of work that nobody is waiting to hear about."""


def halves(progress: Progress) -> tuple[Progress, Progress]:
    """For work that goes through a game twice."""
    return (
        lambda done, total: progress(done, 2 * total),
        lambda done, total: progress(total + done, 2 * total),
    )


async def batches_seen(engine: Engine, view: View, progress: Progress) -> AsyncIterator[list[Entry]]:
    """Oldest first, with the dice that were hidden from the reader and have been shown since."""
    table = view.table
    told: Told = ()
    if view.seat not in table.rules.lead_seats:
        first_pass, progress = halves(progress)
        told = await _told_dice(engine, view, first_pass)
    async for batch in engine.log_batches(table, last=table.version):
        yield view.seen(batch, told)
        progress(batch[-1].version, table.version)


async def undone_among(engine: Engine, table: Table[Any], first: int, last: int) -> set[int]:
    """Which of these versions were taken back. It reads on only until undo could no longer reach them."""
    undone, later_moves = set[int](), set[int]()
    async with aclosing(engine.log_batches(table, first + 1, table.version, size=UNDO_DEPTH)) as batches:
        async for batch in batches:
            for entry in batch:
                undone |= taken_back(entry)
                later_moves -= taken_back(entry)
                if entry.version > last and game_events([entry]) and not is_secret(table, entry.events):
                    later_moves.add(entry.version)
                if len(later_moves) >= UNDO_DEPTH:
                    return undone
    return undone


@dataclass(frozen=True)
class _AllDiceExcept:
    """A long game has hundreds of thousands of public dice, so only the few hidden ones are listed."""

    hidden: set[tuple[str, int]]

    def __contains__(self, die: object) -> bool:
        return die not in self.hidden


async def _told_dice(engine: Engine, view: View, progress: Progress) -> Told:
    table, hidden = view.table, set[tuple[str, int]]()
    async for batch in engine.log_batches(table, last=table.version):
        shown = {entry.version for entry in view.seen(batch, ()) if entry.rolls}
        for entry in batch:
            if entry.version not in shown:
                hidden.update((roll.purpose, roll.sides) for roll in entry.rolls)
            hidden.difference_update(dice_told(table, [entry]))
        progress(batch[-1].version, table.version)
    return _AllDiceExcept(hidden)
