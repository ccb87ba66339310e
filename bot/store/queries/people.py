"""What is stored about one account, across all tables."""

from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass

from sqlalchemy import select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.queries.deleting import delete_rows
from bot.store.schema import log, rolls, seats
from bot.store.story_schema import book_details, passages, pictures, portraits, sightings, writers

_BATCH_ROLLS = 250
_WRITTEN = (passages, portraits, pictures, book_details)
_STORY = (writers, *_WRITTEN, sightings)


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
            await _hand_over_pen_name(connection, table_id, user_ids, to)
            for part in _WRITTEN:
                theirs = part.update().filter_by(table_id=table_id).where(part.c.user_id.in_(user_ids))
                await connection.execute(theirs.values(user_id=to))

    async def delete_story(self, user_id: int) -> None:
        """Their consent goes first, which stops any gather that is under way."""
        for part in _STORY:
            await delete_rows(self._database, part, part.c.user_id == user_id)


async def _hand_over_pen_name(
    connection: AsyncConnection, table_id: int, user_ids: Collection[int], to: int
) -> None:
    """An account has one, which is keyed by its id. It keeps its own, or else takes the first of theirs."""
    account = book_details.c.number
    names = (book_details.c.table_id == table_id) & (book_details.c.kind == "pen_name")
    first = select(account).where(names, account.in_([to, *user_ids])).order_by(account != to, account)
    if kept := await connection.scalar(first):
        await connection.execute(book_details.update().where(names, account == kept).values(number=to))
        await connection.execute(book_details.delete().where(names, account.in_(user_ids)))
