"""What a stored game costs to use, which must follow from what it holds and never from a number in it."""

import io
import tracemalloc
from contextlib import suppress
from dataclasses import replace

from bot.cogs.table.log.pages import END, START, LogPages
from bot.cogs.table.log.tally import Tally
from bot.engine.erasure.table import erase_from
from bot.engine.export.reading import read_export
from bot.engine.export.verify.checking_dice import audit
from bot.engine.history import ignore_progress
from bot.engine.moves import AddLimits, End, Undo
from bot.engine.story.service import Stories
from bot.engine.story.story import Story
from bot.engine.view import view_of
from bot.games.protocol import Refusal
from bot.ui.keepsake.streaming import typeset
from bot.ui.keepsake.typesetting import Typesetter
from testkit.direct import ADA, BEN
from testkit.exports import PRESENTERS, export_of

LARGE = 10**7
"""Enough to show in memory if anything is allocated by it, and too little to exhaust that."""
MOST_BYTES = 8_000_000
"""For a game of a few moves."""


async def peak_bytes(game):
    """Of using the game in every way, which ends it."""
    tracemalloc.start()
    try:
        await _use(game)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


async def _use(game):
    engine, table = game.engine, await game.table()
    presenter = PRESENTERS[table.rules.key]
    stories = Stories(engine, {table.rules.key: presenter.story}, history=None)
    tally = Tally(presenter, table)
    tally.add(await game.log())
    tally.card()
    for user, sees_channel in ((ADA, True), (BEN, False)):
        view = await view_of(engine, table, user, sees_channel=sees_channel)
        await LogPages(engine, stories, presenter, view).starting_at(START)
        await LogPages(engine, stories, presenter, view).ending_before(END)
        await stories.reader.latest(view, 5)
        for edition in ("story", "dice"):
            teller = presenter.teller(view.table, Story(await stories.reader.posts(view)), edition)
            async for _ in typeset(engine, view, Typesetter(teller), ignore_progress):
                pass
    await stories.reader.ids(table, ADA, "all")
    for move in (AddLimits(("Spiders",)), Undo(), End()):
        with suppress(Refusal):
            await game.agreed(ADA, move)
    with suppress(Refusal):
        audit(read_export(io.BytesIO(await export_of(game)), engine.games))
    await erase_from(engine, game.id, replace(game.actor(BEN), interaction_id=None))
