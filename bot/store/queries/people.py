"""What is stored about one account, across all tables."""

from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass

from sqlalchemy import select, union

from bot.store.database import Database
from bot.store.queries.deleting import delete_rows
from bot.store.schema import log, rolls, seats
from bot.store.story_schema import passages, portraits, sightings, writers

_BATCH_ROLLS = 250
_STORY = (writers, passages, portraits, sightings)


@dataclass(frozen=True)
class FreeRoll:
    created_at: int
    guild_id: int | None
    body: bytes
    """Empty if it is damaged."""


class PeopleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def known_at(self, user_id: int) -> list[int]:
        """The ids of all tables that hold the account's id."""
        parts = (seats, log, *_STORY)
        query = union(*(select(part.c.table_id).filter_by(user_id=user_id) for part in parts))
        return sorted(row.table_id for row in await self._database.read(query))

    async def free_rolls(self, user_id: int) -> AsyncIterator[FreeRoll]:
        query = first = select(rolls).filter_by(user_id=user_id).order_by(rolls.c.id).limit(_BATCH_ROLLS)
        while rows := await self._database.read(query):
            for row in rows:
                yield FreeRoll(row.created_at, row.guild_id, self._database.codec.unseal_or_empty(row.body))
            query = first.where(rolls.c.id > rows[-1].id)

    async def delete_free_rolls(self, user_id: int) -> int:
        return await delete_rows(self._database, rolls, rolls.c.user_id == user_id)

    async def hand_over_story(self, table_id: int, user_ids: Collection[int], to: int) -> None:
        async with self._database.transaction() as connection:
            for part in (passages, portraits):
                theirs = part.update().filter_by(table_id=table_id).where(part.c.user_id.in_(user_ids))
                await connection.execute(theirs.values(user_id=to))

    async def delete_story(self, user_id: int) -> None:
        """Their consent goes first, which stops any gather that is under way."""
        for part in _STORY:
            await delete_rows(self._database, part, part.c.user_id == user_id)
