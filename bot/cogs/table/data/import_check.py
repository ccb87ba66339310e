"""Shows and plays an imported game in private first, so that a doctored file fails here and not in play."""

import asyncio
import logging
import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import IO, Any

from bot.cogs.table.log.move_text import told
from bot.engine.change import Change
from bot.engine.engine import Engine
from bot.engine.events import Entry
from bot.engine.export.importing import Import, stored_unseen
from bot.engine.export.reading import read_export
from bot.engine.export.unpacking import BadFile
from bot.engine.export.values import Place, fault
from bot.engine.formats import formats
from bot.engine.history import Progress, halves, unwatched
from bot.engine.story.story import Story
from bot.engine.table import Actor, Table
from bot.engine.view import whole_view
from bot.engine.visibility import log_seen, table_seen
from bot.games.protocol import Refusal, Seat, Tagged
from bot.store.errors import StorageError
from bot.ui.keepsake.streaming import typeset
from bot.ui.keepsake.typesetting import Typesetter
from bot.ui.panel.controls import with_controls
from bot.ui.panel.presenter import Presenter

log = logging.getLogger(__name__)

_MOVES_AHEAD = 40
_SEATS_TRIED = 12
_MOST_DICE = 5000
_WHOSE_FAULT = "If the file has not been edited, the fault is mine, and the bot's host will find it in my log"


async def import_file(
    engine: Engine,
    presenters: Mapping[str, Presenter],
    file: IO[bytes],
    actor: Actor,
    progress: Progress = unwatched,
    *,
    limited: bool = True,
) -> Change[Any]:
    """Saves the game that a file holds, or raises a `Refusal` and keeps none of it."""
    export = await asyncio.to_thread(read_export, file, engine.games, limited=limited)
    job, presenter = Import(export, actor.interaction_id or 0, actor), presenters[export.rules.key]
    await asyncio.to_thread(try_state, presenter, job.table)
    storing, telling = halves(progress)
    async with stored_unseen(engine, job, partial(try_move, presenter, job.table), storing, limited=limited):
        with trying(("log",), "I could not make a book of it"):
            typesetter = Typesetter(presenter.teller(job.table, Story()))
            async for _ in typeset(engine, await whole_view(engine, job.table), typesetter, telling):
                pass
        return await engine.create(job.table, job.actor, imported=True)


def try_state(presenter: Presenter, table: Table[Any]) -> None:
    with trying(("state",), "I could not play on from it"):
        table_seen(table, None)
        _play_on(presenter, table)


def try_move(presenter: Presenter, table: Table[Any], index: int, entry: Entry) -> None:
    with trying(("log", index), "I could not tell this move"):
        told(presenter, table, entry)
        log_seen(table, [entry], None)


@contextmanager
def trying(place: Place, failure: str) -> Iterator[None]:
    """Nothing here can tell a doctored file from a bug of ours, so it blames neither and logs the error."""
    try:
        yield
    except (BadFile, StorageError):
        raise
    except Exception as error:
        log.warning("An import failed its rehearsal at %s.", place, exc_info=True)
        raise fault(place, f"{failure}. {_WHOSE_FAULT}") from error


class _TrialDice:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._rolled = 0

    def roll(self, sides: int, purpose: str, seat: Seat) -> int:
        self._rolled += 1
        if self._rolled > _MOST_DICE:
            raise fault(("state",), "it rolls more dice than any game does")
        return self._chance.randint(1, sides)


def _play_on(presenter: Presenter, table: Table[Any]) -> None:
    chance, rules = random.Random(0), table.rules
    seats = sorted(table.seats)[:_SEATS_TRIED]
    for _ in range(_MOVES_AHEAD):
        with_controls(presenter, table, presenter.panel(table))
        if table.ended:
            return
        if not rules.awaited(table.state) <= table.seats:
            raise fault(("state",), "its parts do not fit together: it waits for a seat that the table lacks")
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
    try:
        table.rules.step(table.state, move)
        outcome = table.rules.apply(table.state, seat, move, _TrialDice(chance))
        after = replace(table, state=outcome.state, ended=outcome.ends)
        for event in outcome.events:
            presenter.tell(after, event)
    except BadFile:
        raise
    except Refusal:
        return None
    return after
