"""Reading and writing the pictures of a table's book."""

from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select

from bot.store.database import Database
from bot.store.story_schema import pictures

COVER = 0
"""The id of the cover picture."""


@dataclass(frozen=True)
class BookPicture:
    id: int
    """Its attachment's, or `COVER`."""
    passage_id: int | None
    """None for the cover."""
    author_id: int | None
    """Who posted or uploaded it."""
    name: str
    """As its passage lists the attachment, so between spoiler bars if it was covered."""
    image: bytes = field(repr=False)
    written: int = field(default=0, compare=False)
    """The moment at which it was chosen, or 0 if it was imported."""


class PictureStore:
    def __init__(self, database: Database) -> None:
        self._database, self._codec = database, database.codec

    async def ids(self, table_id: int, **equal: Any) -> list[int]:
        query = select(pictures.c.id).filter_by(table_id=table_id, **equal).order_by(pictures.c.id)
        return [row.id for row in await self._database.read(query)]

    async def at(self, table_id: int, **equal: Any) -> AsyncIterator[BookPicture]:
        """One at a time, since they are large, and without any that cannot be unsealed."""
        for id_ in await self.ids(table_id, **equal):
            for row in await self._database.read(select(pictures).filter_by(table_id=table_id, id=id_)):
                name, image = map(self._codec.unseal_or_empty, (row.name, row.image))
                if image:
                    yield BookPicture(id_, row.passage_id, row.user_id, name.decode(), image, row.written)

    async def save(self, table_id: int, new: Sequence[BookPicture]) -> None:
        keep = self._database.upsert(pictures, "passage_id", "user_id", "name", "image", "written")
        await self._database.write([(keep, self._row(table_id, each)) for each in new])

    async def delete(self, table_id: int, ids: Collection[int]) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(
                pictures.delete().filter_by(table_id=table_id).where(pictures.c.id.in_(ids))
            )

    def _row(self, table_id: int, picture: BookPicture) -> dict[str, Any]:
        return {
            "table_id": table_id,
            "id": picture.id,
            "passage_id": picture.passage_id,
            "user_id": picture.author_id,
            "name": self._codec.seal(picture.name.encode()),
            "image": self._codec.seal(picture.image),
            "written": picture.written,
        }
