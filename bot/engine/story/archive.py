"""Everything that is stored of the tables' stories."""

from collections.abc import AsyncIterator, Sequence

from bot.engine.story.passage import PASSAGE, Passage
from bot.store.database import Database
from bot.store.queries.passages import PassageRow, PassageStore
from bot.store.queries.portraits import PortraitStore
from bot.store.queries.story_writers import WriterStore

_SAVED_AT_ONCE = 250


def passage_row(passage: Passage) -> PassageRow:
    body = PASSAGE.dump_json(passage)
    return PassageRow(passage.id, passage.author_id, passage.source, passage.left_out, body)


def read_passage(row: PassageRow) -> Passage:
    return PASSAGE.validate_json(row.body)


class Archive:
    def __init__(self, database: Database) -> None:
        self.rows = PassageStore(database)
        self.portraits = PortraitStore(database)
        self.writers = WriterStore(database)

    async def passages(self, table_id: int, *, author_id: int | None = None) -> AsyncIterator[list[Passage]]:
        """In batches, oldest first, with the marks of those that were left out."""
        async for rows in self.rows.batches(table_id, user_id=author_id):
            yield [read_passage(row) for row in rows]

    async def passage(self, table_id: int, message_id: int) -> Passage | None:
        rows = await self.rows.between(table_id, message_id, message_id)
        return read_passage(rows[0]) if rows else None

    async def add(self, table_id: int, passages: Sequence[Passage]) -> None:
        """Replaces any that have the same ids."""
        for start in range(0, len(passages), _SAVED_AT_ONCE):
            some = passages[start : start + _SAVED_AT_ONCE]
            await self.rows.save(table_id, [passage_row(passage) for passage in some])
