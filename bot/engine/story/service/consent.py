"""Each player's own yes or no, and what a no deletes."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from bot.engine.formats import log_row, read_entry
from bot.engine.story.authorship import Authorship
from bot.engine.story.manuscript import Manuscript
from bot.engine.story.passage import Passage, Source
from bot.engine.story.service.editing import Editing
from bot.engine.table import Table
from bot.store.queries.people import PeopleStore
from bot.store.queries.story.writers import Writer
from bot.store.queries.tables import LogRow


class Loss(NamedTuple):
    passages: int
    for_good: int
    """Those that no later yes could gather again."""
    pictures: int
    """That were chosen for the book. No yes brings one back."""


class Consent:
    def __init__(self, manuscript: Manuscript, editing: Editing) -> None:
        self._manuscript, self._archive, self._editing = manuscript, manuscript.archive, editing

    async def writer(self, table: Table[Any], user_id: int) -> Writer | None:
        """None for someone of whom nothing has been noted here."""
        return (await self._archive.writers.at(table.id)).get(user_id)

    async def answer(self, table: Table[Any], user_id: int, *, keep: bool) -> None:
        """A yes covers earlier posts too, so the whole game is to be read again."""
        await self._archive.writers.answer(table.id, user_id, keep=keep)
        if keep:
            await self._archive.stories.read_from_start(table.id)

    async def loss(self, authorship: Authorship, user_id: int, sources: Collection[Source]) -> Loss:
        """What `delete` would take, if the channel can still be read."""
        passages = for_good = pictures = 0
        pictured = Counter(
            each.passage_id for each in await self._archive.pictures.listed(authorship.table.id)
        )
        async for batch in self._archive.passages(authorship.table.id, user_id=user_id):
            going = _with_words(batch, sources)
            passages += len(going)
            for_good += sum(not authorship.could_gather(each) for each in going)
            pictures += sum(pictured[each.id] for each in going)
        return Loss(passages, for_good, pictures)

    async def delete(self, table: Table[Any], user_id: int, sources: Collection[Source]) -> int:
        """Says how many went. What was left out keeps its mark, so that a later yes does not undo that."""
        deleted, rest = 0, list[Passage]()
        async for batch in self._archive.passages(table.id, user_id=user_id):
            going = _with_words(batch, sources)
            posts = {each.id for each in going if not (each.left_out or each.source == "typed")}
            await self._manuscript.delete(table.id, posts)
            rest += (each for each in going if each.id not in posts)
            deleted += len(going)
        await self._editing.take_back(table, rest, user_id)
        return deleted

    async def take_over(self, table: Table[Any], accounts: Collection[int], user_id: int) -> None:
        """Makes everything that these accounts wrote at a table another's, under the names that it has."""
        engine = self._manuscript.engine
        await PeopleStore(engine.database).hand_over_story(table.id, accounts, user_id)
        async for rows in engine.store.batches(table.id, 0, table.version):
            pairs: list[tuple[LogRow, LogRow | None]] = []
            for row in rows:
                if row.user_id in accounts and (entry := read_entry(table.rules, row)) and entry.author:
                    theirs = replace(entry, author=replace(entry.author, user_id=user_id))
                    pairs.append((row, log_row(table, theirs)))
            if pairs:
                await engine.store.replace_entries(table.id, pairs)
        self._manuscript.forget(table.id)

    async def imported_accounts(self, authorship: Authorship) -> set[int]:
        """Those that came with an import, and have done nothing here since."""
        timeline, table = authorship.timeline, authorship.table
        if not timeline.is_imported:
            return set()
        writers = {each.user_id for each in await self._archive.rows.counts(table.id) if each.user_id}
        return (writers | timeline.names.keys()) - table.users - authorship.writers.keys()


def _with_words(passages: list[Passage], sources: Collection[Source]) -> list[Passage]:
    return [each for each in passages if each.source in sources and (each.has_words or each.damaged)]
