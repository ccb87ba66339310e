"""Reading and writing free rolls. Their bodies are opaque bytes here."""

from dataclasses import dataclass

from sqlalchemy import bindparam, select

from bot.store.database import Database
from bot.store.errors import Conflict
from bot.store.schema import rolls


@dataclass(frozen=True)
class RollRow:
    id: int
    user_id: int
    guild_id: int | None
    created_at: int
    version: int
    body: bytes


_INSERT = rolls.insert()
_BY_ID = select(rolls).where(rolls.c.id == bindparam("id"))
_UPDATE = rolls.update().where(rolls.c.id == bindparam("roll_id"), rolls.c.version == bindparam("loaded"))


class RollStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, row: RollRow) -> None:
        await self._database.write([(_INSERT, vars(row) | {"body": self._database.codec.seal(row.body)})])

    async def by_id(self, roll_id: int) -> RollRow | None:
        for row in await self._database.read(_BY_ID, id=roll_id):
            body = self._database.codec.unseal(row.body)
            return RollRow(row.id, row.user_id, row.guild_id, row.created_at, row.version, body)
        return None

    async def save(self, loaded: RollRow, body: bytes) -> None:
        """Raises `Conflict` if the roll has changed, or gone, since it was loaded."""
        values = {"version": loaded.version + 1, "body": self._database.codec.seal(body)}
        async with self._database.transaction() as connection:
            result = await connection.execute(
                _UPDATE, values | {"roll_id": loaded.id, "loaded": loaded.version}
            )
        if not result.rowcount:
            raise Conflict
