"""What each player has chosen about their own part in a table's story."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Executable, bindparam, select

from bot.store.database import Database
from bot.store.queries.passages import SAID
from bot.store.story_schema import passages, writers

_AT = select(writers.c.user_id, writers.c.keep, writers.c.names).filter_by(table_id=bindparam("id"))


@dataclass(frozen=True)
class Writer:
    keep: bool | None = None
    """Whether their posts may be gathered. `None` until they answer."""
    names: tuple[str, ...] = ()
    """The proxy names that they have claimed."""


class WriterStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._codec = database.codec

    async def at(self, table_id: int) -> dict[int, Writer]:
        return {
            user_id: Writer(
                None if keep is None else bool(keep), tuple(json.loads(self._codec.unseal(names)))
            )
            for user_id, keep, names in await self._database.read_often(_AT, id=table_id)
        }

    async def agree(self, table_id: int, user_id: int) -> None:
        await self._database.write([self._answer(table_id, user_id, keep=True)])

    async def refuse(self, table_id: int, user_id: int, sources: Collection[str]) -> int:
        """Records a no and deletes their passages from these sources, in one go. Gives how many went.

        A post that was left out has no text here. Its mark stays, so that a later yes does not undo it.
        """
        has_text = ~passages.c.left_out | (passages.c.source == SAID)
        theirs = passages.delete().filter_by(table_id=table_id, user_id=user_id).where(has_text)
        async with self._database.transaction() as connection:
            await connection.execute(*self._answer(table_id, user_id, keep=False))
            return (await connection.execute(theirs.where(passages.c.source.in_(sources)))).rowcount

    async def set_names(self, table_id: int, user_id: int, names: Sequence[str]) -> None:
        row = self._row(table_id, user_id, Writer(names=tuple(names)))
        await self._database.write([(self._database.upsert(writers, "names"), row)])

    def _answer(self, table_id: int, user_id: int, *, keep: bool) -> tuple[Executable, dict[str, Any]]:
        return self._database.upsert(writers, "keep"), self._row(table_id, user_id, Writer(keep=keep))

    def _row(self, table_id: int, user_id: int, writer: Writer) -> dict[str, Any]:
        names = self._codec.seal(json.dumps(writer.names).encode())
        return {"table_id": table_id, "user_id": user_id, "keep": writer.keep, "names": names}
