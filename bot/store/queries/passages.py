"""Reading and writing a table's passages. Their bodies are opaque bytes here."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import Executable, Row, bindparam, func, select

from bot.store.database import Database
from bot.store.story_schema import passages, writers

GATHERED = "chat"
"""The source of the passages that rest on their author's consent."""
SAID = "said"
"""The source of those whose text is kept even while they are left out, having no other copy."""

_BATCH = 250


@dataclass(frozen=True)
class PassageRow:
    id: int
    user_id: int | None
    source: str
    left_out: bool
    body: bytes


_DELETE = passages.delete().where(
    passages.c.table_id == bindparam("at_table"), passages.c.id == bindparam("at_id")
)


class PassageStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._codec = database.codec

    async def batches(
        self, table_id: int, *, after: int = 0, user_id: int | None = None
    ) -> AsyncIterator[list[PassageRow]]:
        """Oldest first. Other tables get the database between one batch and the next."""
        query = select(passages).filter_by(table_id=table_id).order_by(passages.c.id).limit(_BATCH)
        if user_id is not None:
            query = query.filter_by(user_id=user_id)
        while rows := await self._database.read(query.where(passages.c.id > after)):
            yield [self._read(row) for row in rows]
            after = rows[-1].id

    async def between(self, table_id: int, first: int, last: int) -> list[PassageRow]:
        query = select(passages).filter_by(table_id=table_id).where(passages.c.id.between(first, last))
        return [self._read(row) for row in await self._database.read(query.order_by(passages.c.id))]

    async def latest(self, table_id: int, most: int) -> list[PassageRow]:
        query = select(passages).filter_by(table_id=table_id, left_out=False)
        rows = await self._database.read(query.order_by(passages.c.id.desc()).limit(most))
        return [self._read(row) for row in reversed(rows)]

    async def counts(self, table_id: int) -> dict[tuple[int | None, str], int]:
        """How many are in the story, by author and source."""
        group = passages.c.user_id, passages.c.source
        number = func.count().label("number")
        query = select(*group, number).filter_by(table_id=table_id, left_out=False).group_by(*group)
        return {(row.user_id, row.source): row.number for row in await self._database.read(query)}

    async def save(self, table_id: int, rows: Sequence[PassageRow], *, replacing: int | None = None) -> None:
        gone = [] if replacing is None else [(_DELETE, {"at_table": table_id, "at_id": replacing})]
        await self._database.write([*gone, *((self._keep, self._written(table_id, row)) for row in rows)])

    async def save_gathered(
        self, table_id: int, changes: Sequence[tuple[PassageRow | None, PassageRow]]
    ) -> None:
        """Takes pairs of a row as it was read and as it should be.

        Players can edit the story or say no while a page is on its way from Discord, and their word stands.
        """
        consenting = select(writers.c.user_id).filter_by(table_id=table_id, keep=True)
        ids = [new.id for _, new in changes]
        present = select(passages).filter_by(table_id=table_id).where(passages.c.id.in_(ids))
        async with self._database.transaction() as connection:
            allowed = set(await connection.scalars(consenting.with_for_update(read=True)))
            stored = {row.id: self._read(row) for row in await connection.execute(present.with_for_update())}
            rows = [
                self._written(table_id, new)
                for old, new in changes
                if stored.get(new.id) == old and (new.source != GATHERED or new.user_id in allowed)
            ]
            if rows:
                await connection.execute(self._keep, rows)

    async def delete(self, table_id: int, ids: Sequence[int]) -> None:
        for start in range(0, len(ids), _BATCH):
            some = ids[start : start + _BATCH]
            await self._database.write([(_DELETE, {"at_table": table_id, "at_id": id_}) for id_ in some])

    @cached_property
    def _keep(self) -> Executable:
        return self._database.upsert(passages, "user_id", "source", "left_out", "body")

    def _written(self, table_id: int, row: PassageRow) -> dict[str, Any]:
        return vars(row) | {"table_id": table_id, "body": self._codec.seal(row.body)}

    def _read(self, row: Row[Any]) -> PassageRow:
        return PassageRow(row.id, row.user_id, row.source, row.left_out, self._codec.unseal(row.body))
