"""Reading and writing the pictures of a table's book."""

from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Executable, select
from sqlalchemy.ext.asyncio import AsyncConnection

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


class Listed(NamedTuple):
    """A posted picture without its image."""

    id: int
    passage_id: int
    author_id: int | None
    name: str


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
                    yield BookPicture(
                        id_, row.passage_id, row.user_id, name.decode(errors="replace"), image, row.written
                    )

    async def save(self, table_id: int, new: Sequence[BookPicture]) -> None:
        """It checks nothing. `PassageStore.add_picture` is for one that a player has just chosen."""
        await self._database.write([(self._keep, self._row(table_id, each)) for each in new])

    async def save_in(self, connection: AsyncConnection, table_id: int, picture: BookPicture) -> None:
        await connection.execute(self._keep, self._row(table_id, picture))

    async def listed(self, table_id: int) -> list[Listed]:
        """All but the cover."""
        async with self._database.transaction() as connection:
            return await self.listed_in(connection, table_id)

    async def listed_in(self, connection: AsyncConnection, table_id: int) -> list[Listed]:
        columns = pictures.c.id, pictures.c.passage_id, pictures.c.user_id, pictures.c.name
        query = select(*columns).filter_by(table_id=table_id).where(pictures.c.id != COVER)
        return [
            Listed(
                row.id,
                row.passage_id,
                row.user_id,
                self._codec.unseal_or_empty(row.name).decode(errors="replace"),
            )
            for row in await connection.execute(query.order_by(pictures.c.id))
        ]

    async def delete(self, table_id: int, ids: Collection[int]) -> None:
        async with self._database.transaction() as connection:
            await self.delete_in(connection, table_id, ids)
        self._database.vacuum_soon()

    async def delete_in(self, connection: AsyncConnection, table_id: int, ids: Collection[int]) -> None:
        await connection.execute(pictures.delete().filter_by(table_id=table_id).where(pictures.c.id.in_(ids)))

    @cached_property
    def _keep(self) -> Executable:
        return self._database.upsert(pictures, "passage_id", "user_id", "name", "image", "written")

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
