"""What the story does once a move has been shown."""

import logging
from typing import Any

from bot.cogs.story.gathering import authorship_of, gather
from bot.engine import events
from bot.engine.change import Change
from bot.engine.story.archive import Archive
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.store.errors import StorageError
from bot.ui.incoming.call import Call

log = logging.getLogger(__name__)


async def follow_up(call: Call, change: Change[Any]) -> None:
    table = change.table
    if table.ended or any(map(call.presenter(table).story.ends_chapter, change.events)):
        # A listener runs in a task of its own, so the move does not wait for the channel to be read.
        call.services.client.dispatch("chapter_ended", call, table)
    if any(isinstance(event, events.Undone) for event in change.events):
        await _drop_undone_portraits(call, table)


async def gather_chapter(call: Call, table: Table[Any]) -> None:
    try:
        await _gather_chapter(call, table)
    except (Refusal, StorageError) as error:
        log.warning("The story of table %d was not brought up to date: %s", table.id, error)


async def _gather_chapter(call: Call, table: Table[Any]) -> None:
    """Only the ending reads everything. Edits to earlier chapters wait for that, or for a book."""
    writers = await Archive(call.engine.database).writers.at(table.id)
    if table.guild_id is None or not any(writer.keep for writer in writers.values()):
        return
    async with call.engine.jobs.turn(table.guild_id):
        authorship = await authorship_of(call, await call.engine.load(table.id) or table)
        earlier = [version for version in authorship.timeline.chapter_ends if version < table.version]
        since = authorship.timeline.id_of(earlier[-1]) if earlier and not table.ended else 0
        await gather(call, authorship, since=since)


async def _drop_undone_portraits(call: Call, table: Table[Any]) -> None:
    """The next character to be made takes an undone one's id, and must not take their face."""
    store = Archive(call.engine.database).portraits
    if portraits := await store.at(table.id):
        in_play = {role.id for role in call.presenter(table).story.cast(table)}
        known = in_play | (await authorship_of(call, table)).characters.keys()
        if undone := {portrait.character for portrait in portraits} - known:
            await store.delete(table.id, undone)
