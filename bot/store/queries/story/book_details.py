"""Reading and writing what a book's writers have named it, its chapters and themselves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from sqlalchemy import bindparam, func, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.queries.story.passages import is_known
from bot.store.story_schema import book_details, pictures

DetailKind = Literal["title", "subtitle", "dedication", "language", "chapter", "pen_name", "thread"]
DetailKey = tuple[DetailKind, int]

_DELETE = book_details.delete().filter_by(
    table_id=bindparam("table_id"), kind=bindparam("kind"), number=bindparam("number")
)


@dataclass(frozen=True)
class Detail:
    kind: DetailKind
    number: int
    """A chapter's number, a side thread's id, the account whose pen name it is, or else 0."""
    author_id: int | None
    """Who typed it."""
    text: str
    written: int = field(default=0, compare=False)
    """The moment at which it was set, or 0 if it was imported."""

    @property
    def key(self) -> DetailKey:
        return self.kind, self.number


class DetailStore:
    def __init__(self, database: Database) -> None:
        self._database, self._codec = database, database.codec

    async def at(self, table_id: int) -> list[Detail]:
        """Without any that cannot be unsealed."""
        query = select(book_details).filter_by(table_id=table_id).order_by("kind", "number")
        return [
            Detail(row.kind, row.number, row.user_id, text.decode(errors="replace"), row.written)
            for row in await self._database.read(query)
            if (text := self._codec.unseal_or_empty(row.text))
        ]

    async def last_written(self, table_id: int) -> int:
        """The moment at which one of them was last set, or one of the book's pictures."""
        parts = (
            select(func.max(part.c.written)).filter_by(table_id=table_id) for part in (book_details, pictures)
        )
        return max(row[0] or 0 for row in await self._database.read(union_all(*parts)))

    async def save(self, table_id: int, details: Sequence[Detail]) -> None:
        """It checks nothing. `replace` is for what a player has just typed."""
        async with self._database.transaction() as connection:
            await self._write(connection, table_id, details)

    async def replace(self, table_id: int, read: Mapping[DetailKey, str], details: Sequence[Detail]) -> bool:
        """Saves all of them, or none if one is no longer as it was `read` or its author has been erased."""
        present = select(book_details).filter_by(table_id=table_id)
        present = present.where(book_details.c.number.in_({each.number for each in details}))
        async with self._database.transaction() as connection:
            for author in {each.author_id for each in details}:
                if not await is_known(connection, table_id, author or 0):
                    return False
            stored = {
                (row.kind, row.number): self._codec.unseal_or_empty(row.text).decode(errors="replace")
                for row in await connection.execute(present.with_for_update())
            }
            if any(stored.get(each.key, "") != read.get(each.key, "") for each in details):
                return False
            await self._write(connection, table_id, details)
        return True

    async def _write(self, connection: AsyncConnection, table_id: int, details: Sequence[Detail]) -> None:
        """One with no text is deleted."""
        keep = self._database.upsert(book_details, "user_id", "text", "written")
        for each in details:
            key = {"table_id": table_id, "kind": each.kind, "number": each.number}
            if each.text:
                text = self._codec.seal(each.text.encode())
                await connection.execute(
                    keep, key | {"user_id": each.author_id, "text": text, "written": each.written}
                )
            else:
                await connection.execute(_DELETE, key)
