"""Which reminders are due, and claiming one among several processes."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, and_, select

from bot.store.database import Database
from bot.store.schema import seats, tables


@dataclass(frozen=True)
class Reminder:
    table_id: int
    user_id: int
    guild_id: int | None
    channel_id: int
    panel_id: int | None


def _is_due(now: int) -> ColumnElement[bool]:
    return and_(seats.c.remind_at <= now, seats.c.reminded_for.is_distinct_from(seats.c.awaited_since))


class ReminderStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, now: int) -> list[Reminder]:
        place = (tables.c.guild_id, tables.c.channel_id, tables.c.panel_id)
        query = select(seats.c.table_id, seats.c.user_id, *place).join(tables).where(_is_due(now))
        return [Reminder(**row._asdict()) for row in await self._database.read(query)]

    async def claim(self, reminder: Reminder, now: int) -> bool:
        """True for one caller only, and for none if the player has moved meanwhile."""
        # Clearing `remind_at` keeps abandoned games out of every later search.
        claim = (
            seats.update()
            .filter_by(table_id=reminder.table_id, user_id=reminder.user_id)
            .where(_is_due(now))
            .values(reminded_for=seats.c.awaited_since, remind_at=None)
        )
        async with self._database.transaction() as connection:
            return (await connection.execute(claim)).rowcount > 0
