"""Reading and writing a table's portraits."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from bot.store.database import Database
from bot.store.story_schema import portraits


@dataclass(frozen=True)
class Portrait:
    character: int
    author_id: int | None
    """Who uploaded it."""
    image: bytes


class PortraitStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def at(self, table_id: int, *, character: int | None = None) -> list[Portrait]:
        query = select(portraits).filter_by(table_id=table_id).order_by(portraits.c.character_id)
        if character is not None:
            query = query.filter_by(character_id=character)
        unseal = self._database.codec.unseal
        rows = await self._database.read(query)
        return [Portrait(row.character_id, row.user_id, unseal(row.image)) for row in rows]

    async def save(self, table_id: int, new: Sequence[Portrait]) -> None:
        seal = self._database.codec.seal
        rows = (
            {
                "table_id": table_id,
                "character_id": p.character,
                "user_id": p.author_id,
                "image": seal(p.image),
            }
            for p in new
        )
        keep = self._database.upsert(portraits, "user_id", "image")
        await self._database.write([(keep, row) for row in rows])

    async def delete(self, table_id: int, characters: Collection[int]) -> None:
        theirs = portraits.c.character_id.in_(characters)
        async with self._database.transaction() as connection:
            await connection.execute(portraits.delete().filter_by(table_id=table_id).where(theirs))
