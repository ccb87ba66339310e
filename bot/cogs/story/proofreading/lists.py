"""The lists that a proofreader can go through, and the order of each."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Any, Literal

from bot.cogs.story.editing.passages import may_edit
from bot.engine.story.book_details import BookDetails
from bot.engine.story.service.proofreading import Entry, Outline, Proofreader
from bot.engine.story.storyline import ChapterStart
from bot.engine.table import Table
from bot.engine.view import View
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.message.text import labelled, without_spoilers

Which = Literal["all", "out"] | int
"""Everything, with the likeliest chatter first; what is left out; or a chapter, by its number."""


async def proofreader(call: Call, table: Table[Any], view: View) -> Proofreader:
    authorship = await call.stories.authorship(table)
    return Proofreader(call.actor.user_id, may_edit(call, table, None), view, authorship)


def listed(reader: Proofreader, outline: Outline, which: Which, start: int = 0) -> list[Entry]:
    """From the passage whose id is `start`, or from the top if that is not in the list."""
    if which == "all":
        entries = sorted(outline.values())
    elif which == "out":
        entries = _in_order(each for each in outline.values() if each.left_out)
    else:
        entries = _in_order(by_chapter(reader, outline).get(which, ()))
    return entries[next((place for place, each in enumerate(entries) if each.id == start), 0) :]


def by_chapter(reader: Proofreader, outline: Outline) -> dict[int, list[Entry]]:
    """By number, and only the chapters that hold something."""
    starts, chapters = _starts(reader), dict[int, list[Entry]]()
    versions = [version for version, _ in starts]
    for entry in outline.values():
        chapters.setdefault(starts[bisect_right(versions, entry.after) - 1][1].number, []).append(entry)
    return dict(sorted(chapters.items()))


async def names_of_lists(call: Call, reader: Proofreader) -> dict[Which, str]:
    """In plain text."""
    named = BookDetails.of(await call.stories.details.seen_by(reader.view)).chapters
    names: dict[Which, str] = {"all": tr("Proofread"), "out": tr("What is left out")}
    for _, chapter in _starts(reader):
        label = reader.authorship.timeline.storyline.chapter_label(chapter.number)
        title = without_spoilers(named.get(chapter.number) or chapter.title)
        names[chapter.number] = labelled(label, title) if title else label
    return names


def _starts(reader: Proofreader) -> list[tuple[int, ChapterStart]]:
    """A chapter that began after the reader last saw the channel is not theirs to know of."""
    known = (each for each in reader.authorship.timeline.chapters if each[0] <= reader.view.table.version)
    return [(0, ChapterStart(0)), *known]


def _in_order(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda each: (each.after, each.id))
