"""How much one user and one server may add to the database by imports in a day."""

from bot.engine.export.unpacking import MIB, TooLargeToImport
from bot.engine.table import Actor
from bot.language import Text
from bot.store.database import Database
from bot.store.queries.imports import ImportStore, Spender

QUOTAS: dict[Spender, int] = {"user": 256 * MIB, "server": 512 * MIB}

_ROW_OVERHEAD = 150
"""Bytes that a row takes beside its body: its other columns, its indexes and its seal."""
_REFUSALS = {
    "user": Text("This game would take you over the {most} MiB that one person may import in 24 hours."),
    "server": Text("This game would take this server over the {most} MiB that it may import in 24 hours."),
}


class Quota:
    """One import's share. That of the host's import is not `limited`, and is not recorded."""

    def __init__(self, database: Database, table_id: int, actor: Actor, *, limited: bool) -> None:
        self._store = ImportStore(database)
        self._table_id, self._actor, self._limited = table_id, actor, limited
        self._counted = self._claimed = 0

    def count(self, body: bytes) -> int:
        """Says how many bytes its row takes."""
        self._counted += (size := len(body) + _ROW_OVERHEAD)
        return size

    async def reserve(self, expected: int = 0) -> None:
        """Makes sure of room for what has been counted, or for what is `expected` if that is more."""
        if (size := max(self._counted, expected)) > self._claimed:
            await self._claim(size)

    async def settle(self) -> None:
        await self._claim(self._counted)

    async def give_back(self) -> None:
        await self._store.forget(self._table_id)

    async def _claim(self, size: int) -> None:
        by, self._claimed = self._actor, size
        if self._limited and (
            spender := await self._store.claim(self._table_id, by.user_id, by.guild_id, by.at, size, QUOTAS)
        ):
            raise TooLargeToImport(_REFUSALS[spender], most=QUOTAS[spender] // MIB)
