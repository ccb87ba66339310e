"""Moves the prose out of a log that release 1.0.0 or 1.1.0 wrote, the first time that its story is used."""

import asyncio
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.engine.engine import Engine
from bot.engine.events import Entry, MomentKept, TableEvent, taken_back
from bot.engine.formats import log_row, read_entry
from bot.engine.story.archive import Revision
from bot.engine.story.earlier_releases.quotations import checksum_of, quoted_again, repeating
from bot.engine.story.narration import split
from bot.engine.story.passage import Passage, id_at
from bot.engine.story.seating import Seating
from bot.engine.story.table_talk.proxy_replies import without_proxy_reply
from bot.engine.table import Table
from bot.games.protocol import Seat, Tagged
from bot.store.errors import Conflict
from bot.store.queries.story.writers import Writer
from bot.store.queries.tables import LogRow

_REWRITTEN_AT_ONCE = 500
_EVENTS_REMEMBERED = 200


async def upgrade_story(engine: Engine, table: Table[Any], *, first_release: bool = False) -> None:
    """Safe to interrupt. `first_release` is for an import, whose entries no longer show who wrote them."""
    archive = engine.archive
    async with archive.upgrading[table.id]:
        while (await archive.stories.of(table.id)).prose_in_log:
            with suppress(Conflict):  # An erasure has rewritten the log meanwhile.
                undone = await _move_prose(engine, table, first_release)
                await _settle_passages(engine, table, undone)
                await archive.stories.set(table.id, prose_in_log=False)


async def _move_prose(engine: Engine, table: Table[Any], first_release: bool) -> set[int]:
    """Gives the versions that were undone."""
    reader = _OldLog(table, await engine.archive.writers.at(table.id), first_release)

    async def save() -> None:
        # Where the writer has been erased, only a stand-in is left of their words.
        kept = (passage for passage in reader.passages if passage.author_id or passage.name)
        await engine.archive.save(table.id, [(None, passage) for passage in kept])
        if reader.rewritten:
            await engine.store.replace_entries(table.id, reader.rewritten)
        reader.passages, reader.rewritten = [], []

    async for rows in engine.store.batches(table.id, 0, None):
        await asyncio.to_thread(reader.read, rows)
        if len(reader.rewritten) >= _REWRITTEN_AT_ONCE:
            await save()
    await save()
    return reader.undone


async def _settle_passages(engine: Engine, table: Table[Any], undone: set[int]) -> None:
    """Where a move only repeats a post, the post becomes the one home of those words."""
    archive = engine.archive
    in_moves = [each for each in await archive.between(table.id, place="move") if not each.topic]
    repeats = quoted_again([each for each in in_moves if each.after not in undone])
    async for batch in archive.passages(table.id):
        posts = [passage for passage in batch if not (passage.in_move or passage.damaged)]
        repeats += await asyncio.to_thread(repeating, in_moves, posts)
        pairs: list[Revision] = [(old, _as_stored_now(table, old)) for old in posts]
        await archive.save(table.id, [(old, new) for old, new in pairs if new is not old])
    await archive.rows.delete(table.id, {each.id for each in repeats if each.source == "quoted"})
    typed = {each.id: each for each in repeats if each.source == "typed"}.values()
    await archive.save(table.id, [(each, replace(each, left_out=True)) for each in typed])


def _as_stored_now(table: Table[Any], passage: Passage) -> Passage:
    if passage.channel_id != table.channel_id:
        passage = replace(passage, place="elsewhere")
    if passage.edited and passage.written:  # Nothing says when, so it is taken to be as late as any move.
        passage = replace(passage, written=max(passage.written, id_at(table.updated_at)))
    own_words = without_proxy_reply(passage.text, linked_first=False)
    if passage.speaker and passage.source != "said" and own_words != passage.text:
        passage = replace(passage, text=own_words)
    return passage


class _OldLog:
    def __init__(self, table: Table[Any], writers: Mapping[int, Writer], first_release: bool) -> None:
        self._table, self._first_release = table, first_release
        self._said_no = {user for user, writer in writers.items() if writer.keep is False}
        self._seating = Seating(table.rules.lead_seats)
        self._names = {sitter.user_id: sitter.name for sitter in table.body.sitters}
        self._standing: deque[tuple[int, Tagged]] = deque(maxlen=_EVENTS_REMEMBERED)
        self.undone: set[int] = set()
        self.passages: list[Passage] = []
        self.rewritten: list[tuple[LogRow, LogRow | None]] = []

    def read(self, rows: Sequence[LogRow]) -> None:
        for row in rows:
            if entry := read_entry(self._table.rules, row):
                stored = self._take_prose(entry, not self._first_release and b'"quoted":' in row.body)
                if stored.events != entry.events:
                    self.rewritten.append((row, log_row(self._table, stored)))

    def _take_prose(self, entry: Entry, marks_quotations: bool) -> Entry:
        self._follow(entry)
        by, rules = entry.author.seat if entry.author else None, self._table.rules
        once, quoted_seats = [], dict[str, Seat]()
        for event in entry.events:
            told_once = event
            if not isinstance(event, TableEvent):
                earlier = [each for _, each in self._standing]
                told_once, seat = rules.as_narrated_once(
                    event, earlier, by, marks_quotations=marks_quotations
                )
                self._standing.append((entry.version, event))
                if seat is not None:
                    _, notes = split(rules, replace(entry, events=(told_once,)))
                    quoted_seats |= {note.text: seat for note in notes}
            once.append(told_once)
        stored, passages = split(rules, replace(entry, events=tuple(once)))
        is_moment = any(isinstance(event, MomentKept) for event in entry.events)
        for passage in passages:
            if is_moment:
                self._add_quotation(passage, is_certain=True)
            elif passage.text in quoted_seats:
                self._add_quotation(
                    self._by(quoted_seats[passage.text], passage), is_certain=marks_quotations
                )
            else:
                self.passages.append(
                    replace(passage, checksum=0 if passage.topic else checksum_of(passage.text))
                )
        return stored

    def _follow(self, entry: Entry) -> None:
        self._seating.add(entry)
        if entry.author:
            self._names[entry.author.user_id] = entry.author.name
        if undone := taken_back(entry):
            self.undone |= undone
            self._standing = deque((e for e in self._standing if e[0] not in undone), _EVENTS_REMEMBERED)

    def _by(self, seat: Seat, passage: Passage) -> Passage:
        user_id = self._seating.holder(self._table, seat, passage.after) or passage.author_id
        return replace(passage, author_id=user_id, name=self._names.get(user_id, ""), seat=seat)

    def _add_quotation(self, passage: Passage, *, is_certain: bool) -> None:
        """After a no, one that may really be another player's own words is left out, and not deleted."""
        refused = passage.author_id in self._said_no
        if not (refused and is_certain):
            self.passages.append(replace(passage, source="quoted", left_out=refused, disputed=refused))
