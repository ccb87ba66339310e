"""Reading and writing a table's portraits."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from sqlalchemy import select

from bot.store.database import Database
from bot.store.story_schema import portraits


@dataclass(frozen=True)
class Portrait:
    character: int
    author_id: int | None
    """Who uploaded it."""
    image: bytes
    written: int | None = field(default=None, compare=False)
    """The moment at which it was set, if that is known."""


class PortraitStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def at(self, table_id: int, *, character: int | None = None) -> list[Portrait]:
        """Without any that cannot be unsealed."""
        query = select(portraits).filter_by(table_id=table_id).order_by(portraits.c.character_id)
        if character is not None:
            query = query.filter_by(character_id=character)
        return [
            Portrait(row.character_id, row.user_id, image, row.written)
            for row in await self._database.read(query)
            if (image := self._database.codec.unseal_or_empty(row.image))
        ]

    async def save(self, table_id: int, new: Sequence[Portrait]) -> None:
        seal = self._database.codec.seal
        rows = (
            {
                "table_id": table_id,
                "character_id": p.character,
                "user_id": p.author_id,
                "image": seal(p.image),
                "written": p.written,
            }
            for p in new
        )
        keep = self._database.upsert(portraits, "user_id", "image", "written")
        await self._database.write([(keep, row) for row in rows])

    async def delete(self, table_id: int, characters: Collection[int]) -> None:
        theirs = portraits.c.character_id.in_(characters)
        async with self._database.transaction() as connection:
            await connection.execute(portraits.delete().filter_by(table_id=table_id).where(theirs))
