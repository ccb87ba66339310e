"""Shows and plays an imported game in private first, so that a doctored file fails here and not in play."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from bot.cogs.table.log import log_pages
from bot.engine.archive_reader import Place, fault, read_archive
from bot.engine.events import Entry, standing
from bot.engine.formats import formats
from bot.engine.importing import imported
from bot.engine.sight import log_seen, table_seen
from bot.engine.table import Actor, Table
from bot.games.protocol import Refusal, Seat, Tagged
from bot.ui.frame import framed
from bot.ui.presenter import Presenter

_MOVES_AHEAD = 40
_SEATS_TRIED = 12
_MOST_DICE = 5000


class _RehearsalDice:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._rolled = 0

    def roll(self, sides: int, purpose: str, seat: Seat) -> int:
        self._rolled += 1
        if self._rolled > _MOST_DICE:
            raise OverflowError
        return self._chance.randint(1, sides)


def rehearsed(
    raw: bytes, presenters: Mapping[str, Presenter], actor: Actor
) -> tuple[Table[Any], Sequence[Entry]]:
    """The table and log that a file holds, or a `Refusal`."""
    archive = read_archive(raw, {key: presenter.rules for key, presenter in presenters.items()})
    table, presenter = imported(archive, actor.interaction_id or 0, actor), presenters[archive.rules.key]
    with _blaming(("state",), "its parts do not fit together as a game that can be played"):
        _play_on(presenter, table)
    for index, entry in enumerate(archive.log):
        with _blaming(("log", index), "this move cannot have happened in this game"):
            log_pages(presenter, table, [entry])
    with _blaming(("log",), "its moves do not tell the story of this state"):
        for seat in (min(table.rules.hosts), None):
            seen, entries = table_seen(table, seat), log_seen(table, archive.log, seat)
            log_pages(presenter, seen, entries)
            presenter.keepsake(seen, standing(entries))
    return table, archive.log


@contextmanager
def _blaming(place: Place, cause: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise fault(place, cause) from error


def _play_on(presenter: Presenter, table: Table[Any]) -> None:
    chance, rules = random.Random(0), table.rules
    seats = sorted(table.seats)[:_SEATS_TRIED]
    for _ in range(_MOVES_AHEAD):
        framed(presenter, table, presenter.panel(table))
        presenter.trace(table)
        if table.ended:
            return
        if not rules.awaited(table.state) <= table.seats:
            raise LookupError
        moves = [(seat, move) for seat in seats for move in rules.open_moves(table.state, seat)]
        tried = chance.sample(moves, min(len(moves), _SEATS_TRIED))
        results = [after for seat, move in tried if (after := _after(presenter, table, seat, move, chance))]
        if not results:
            return
        table = results[0]
        # What could be saved but not loaded again would lose the game.
        state = formats(rules).state
        state.validate_json(state.dump_json(table.state))


def _after(
    presenter: Presenter, table: Table[Any], seat: Seat, move: Tagged, chance: random.Random
) -> Table[Any] | None:
    with suppress(Refusal):
        table.rules.step(table.state, move)
        outcome = table.rules.apply(table.state, seat, move, _RehearsalDice(chance))
        after = replace(table, state=outcome.state, ended=outcome.ends)
        for event in outcome.events:
            presenter.tell(after, event)
        return after
    return None
