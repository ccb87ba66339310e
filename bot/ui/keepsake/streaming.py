"""Typesetting a stored game, a batch of its log at a time, while other tables play on."""

import asyncio
from collections.abc import AsyncIterator, Iterator

from bot.engine.engine import Engine
from bot.engine.history import Progress
from bot.engine.view import View, with_narration
from bot.ui.keepsake.typesetting import Typesetter
from bot.ui.keepsake.volume import Volume


async def typeset(
    engine: Engine, view: View, typesetter: Typesetter, progress: Progress
) -> AsyncIterator[Volume]:
    """The first pass, newest first, is about a third of the work."""
    table, last = view.table, view.table.version
    async for batch in engine.log_batches(table, last=last, newest_first=True):
        typesetter.look_back(batch)
        progress(last - batch[-1].version, 3 * last)
    async for batch in engine.log_batches(table, last=last):
        async for volume in _in_a_thread(typesetter.add(await with_narration(engine, view, batch))):
            yield volume
        progress(last + 2 * batch[-1].version, 3 * last)
    async for volume in _in_a_thread(typesetter.finish()):
        yield volume


async def _in_a_thread(volumes: Iterator[Volume]) -> AsyncIterator[Volume]:
    while volume := await asyncio.to_thread(next, volumes, None):
        yield volume
