"""Reading and writing what a book's writers have named it, its chapters and themselves."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from sqlalchemy import bindparam, select

from bot.store.database import Database
from bot.store.story_schema import book_details

DetailKind = Literal["title", "subtitle", "dedication", "language", "chapter", "pen_name"]

_DELETE = book_details.delete().filter_by(
    table_id=bindparam("table_id"), kind=bindparam("kind"), number=bindparam("number")
)


@dataclass(frozen=True)
class Detail:
    kind: DetailKind
    number: int
    """A chapter's number, the account whose pen name it is, or else 0."""
    author_id: int | None
    """Who typed it."""
    text: str
    written: int = field(default=0, compare=False)
    """The moment at which it was set, or 0 if it was imported."""


class DetailStore:
    def __init__(self, database: Database) -> None:
        self._database, self._codec = database, database.codec

    async def at(self, table_id: int) -> list[Detail]:
        """Without any that cannot be unsealed."""
        query = select(book_details).filter_by(table_id=table_id).order_by("kind", "number")
        return [
            Detail(row.kind, row.number, row.user_id, text.decode(), row.written)
            for row in await self._database.read(query)
            if (text := self._codec.unseal_or_empty(row.text))
        ]

    async def save(self, table_id: int, details: Sequence[Detail]) -> None:
        """One with no text is deleted."""
        keep = self._database.upsert(book_details, "user_id", "text", "written")
        async with self._database.transaction() as connection:
            for each in details:
                key = {"table_id": table_id, "kind": each.kind, "number": each.number}
                if each.text:
                    text = self._codec.seal(each.text.encode())
                    values = {"user_id": each.author_id, "text": text, "written": each.written}
                    await connection.execute(keep, key | values)
                else:
                    await connection.execute(_DELETE, key)
