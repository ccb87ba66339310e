"""Gathering: bringing the stored story up to date from the game's channel."""

from dataclasses import dataclass
from typing import Any

from bot.cogs.story import words
from bot.cogs.story.history import History, Obstacle, obstacle_in_place
from bot.engine.story.archive import Archive
from bot.engine.story.authorship import Authorship
from bot.engine.story.passage import MOST_PASSAGES
from bot.engine.story.sifting import Sifter
from bot.engine.story.timeline import timeline_of
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.ui.incoming.call import Call
from bot.ui.jobs import Job
from bot.ui.message.text import bold, listed

_RECENT_MESSAGES = 300


@dataclass(frozen=True)
class Gathered:
    obstacle: Obstacle | None = None
    full: bool = False
    strangers: tuple[str, ...] = ()
    since: int = 0
    """The id from which the stored copy was checked against the channel."""
    saw_words: bool = False

    @property
    def missing(self) -> list[str]:
        said = []
        if self.obstacle:
            said.append(words.CAUSES[self.obstacle])
        if self.obstacle in (Obstacle.PERMISSION, Obstacle.CONTENT):
            said.append(words.NOTHING_REMOVED)
        if self.obstacle in words.LASTING:
            said.append(words.INSTEAD)
        if self.full:
            said.append(words.FULL.format(most=MOST_PASSAGES))
        if self.strangers:
            said.append(words.STRANGERS.format(names=listed(map(bold, self.strangers))))
        return said


async def authorship_of(call: Call, table: Table[Any]) -> Authorship:
    timeline = await timeline_of(call.engine, table, call.presenter(table).story)
    return Authorship(table, timeline, await Archive(call.engine.database).writers.at(table.id))


async def check_room(archive: Archive, table: Table[Any]) -> None:
    if sum((await archive.rows.counts(table.id)).values()) >= MOST_PASSAGES:
        raise Refusal(words.FULL.format(most=MOST_PASSAGES))


async def gather(
    call: Call, authorship: Authorship, job: Job | None = None, *, since: int = 0, enough: int | None = None
) -> Gathered:
    """Reads back to the id `since`, by default to the game's start.

    With `enough`, it stops once it has met that many passages, or after a few requests.
    """
    table, archive = authorship.table, Archive(call.engine.database)
    if obstacle := obstacle_in_place(call, table):
        return Gathered(obstacle)
    stored = sum((await archive.rows.counts(table.id)).values())
    if not (stored or any(writer.keep for writer in authorship.writers.values())):
        return Gathered()
    # Whatever was posted after this call could follow a move, such as a pause, that `table` has not seen.
    first, last = max(authorship.timeline.opened, since), call.interaction.id
    if table.ended:
        newest = await archive.rows.latest(table.id, 1)
        last = min(last, max([authorship.timeline.last_played, *(row.id for row in newest)]))
    history = History(call.services.client, table, authorship.players)
    sifter, unread_before = Sifter(archive, authorship, stored), 0
    async for page in history.pages(first, last):
        await sifter.sift(page)
        if job:
            job.doing = words.READ_SO_FAR.format(messages=history.messages)
        if enough and page.first > first and (sifter.found >= enough or history.messages >= _RECENT_MESSAGES):
            unread_before = page.first
            break
    if history.obstacle is None and await sifter.finish():
        call.engine.database.scour_soon()
    checked_from = 0 if history.obstacle else unread_before
    return Gathered(history.obstacle, sifter.full, tuple(sifter.strangers), checked_from, history.saw_words)
