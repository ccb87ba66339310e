"""Draws an imported game's panel, log and book first, so that a doctored file fails here and not in play."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import IO, Any

from bot.cogs.table.log.move_text import told
from bot.engine.change import Change
from bot.engine.engine import Engine
from bot.engine.events import Entry
from bot.engine.export.importing import Import, staged_import
from bot.engine.export.parsing import at
from bot.engine.export.reading import read_export
from bot.engine.export.unpacking import BadFile
from bot.engine.formats import AnyRules
from bot.engine.history import Progress, halves, ignore_progress
from bot.engine.story.story import Story
from bot.engine.table import Actor, Table
from bot.engine.view import whole_view
from bot.engine.visibility import log_seen, table_seen
from bot.language import Text
from bot.store.errors import StorageError
from bot.ui.keepsake.streaming import typeset
from bot.ui.keepsake.typesetting import Typesetter
from bot.ui.panel.controls import with_controls
from bot.ui.panel.presenter import Presenter

log = logging.getLogger(__name__)


async def import_file(
    engine: Engine,
    presenters: Mapping[str, Presenter],
    file: IO[bytes],
    actor: Actor,
    progress: Progress = ignore_progress,
    *,
    limited: bool = True,
    new_place: Callable[[AnyRules], AbstractAsyncContextManager[Actor]] | None = None,
) -> Change[Any]:
    """Saves the game that a file holds, or raises a `Refusal` and keeps none of it.

    `new_place` makes its channel, once all but the file's long lists has been checked.
    """
    export = await asyncio.to_thread(read_export, file, engine.games, limited=limited)
    job, presenter = Import(export, actor.interaction_id or 0, actor), presenters[export.rules.key]
    await asyncio.to_thread(check_state, presenter, job.table)
    async with new_place(export.rules) if new_place else nullcontext(actor) as there:
        return await _store(engine, presenter, Import(export, job.table.id, there), progress, limited=limited)


async def _store(
    engine: Engine, presenter: Presenter, job: Import, progress: Progress, *, limited: bool
) -> Change[Any]:
    storing, telling = halves(progress)
    each_move = partial(check_move, presenter, job.table)
    async with staged_import(engine, job, each_move, storing, limited=limited):
        with checking_book():
            typesetter = Typesetter(presenter.teller(job.table, Story(), "dice"))
            async for _ in typeset(engine, await whole_view(engine, job.table), typesetter, telling):
                pass
        return await engine.create(job.table, job.actor, imported=True)


def check_state(presenter: Presenter, table: Table[Any]) -> None:
    with _refusing(Text("At {place}: I could not play on from it.", place="state")):
        table_seen(table, None)
        with_controls(presenter, table, presenter.panel(table))


def check_move(presenter: Presenter, table: Table[Any], index: int, entry: Entry) -> None:
    with _refusing(Text("At {place}: I could not tell this move.", place=at("log", index))):
        told(presenter, table, entry)
        log_seen(table, [entry], None)


def checking_book() -> AbstractContextManager[None]:
    return _refusing(Text("At {place}: I could not make a book of it.", place="log"))


@contextmanager
def _refusing(failure: Text) -> Iterator[None]:
    """Nothing here can tell a doctored file from a bug of ours, so it blames neither and logs the error."""
    try:
        yield
    except (BadFile, StorageError):
        raise
    except Exception as error:
        log.warning("An imported game could not be drawn, at %s.", failure.blanks["place"], exc_info=True)
        raise BadFile(
            "{failure} If the file has not been edited, the fault is mine, "
            "and the bot's host will find it in my log.",
            failure=failure,
        ) from error
