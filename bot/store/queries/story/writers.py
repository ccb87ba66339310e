"""What each player has chosen about their own part in a table's story."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import bindparam, select

from bot.store.database import Database
from bot.store.story_schema import writers

_AT = select(writers.c.user_id, writers.c.keep, writers.c.names).filter_by(table_id=bindparam("id"))


@dataclass(frozen=True)
class Claim:
    """A proxy name that a player has claimed, for the posts whose ids are after `since`."""

    name: str
    since: int = 0
    revoked: int | None = None
    """When someone else revoked it. The posts that it covered until then are nobody's."""


@dataclass(frozen=True)
class Writer:
    keep: bool | None = None
    """Whether their posts may be gathered. `None` until they answer."""
    claims: tuple[Claim, ...] = ()


class WriterStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._codec = database.codec

    async def at(self, table_id: int) -> dict[int, Writer]:
        return {
            user_id: Writer(None if keep is None else bool(keep), self._claims(names))
            for user_id, keep, names in await self._database.read_often(_AT, id=table_id)
        }

    async def answer(self, table_id: int, user_id: int, *, keep: bool) -> None:
        row = self._row(table_id, user_id, Writer(keep))
        await self._database.write([(self._database.upsert(writers, "keep"), row)])

    async def set_claims(self, table_id: int, user_id: int, claims: Sequence[Claim]) -> None:
        row = self._row(table_id, user_id, Writer(claims=tuple(claims)))
        await self._database.write([(self._database.upsert(writers, "names"), row)])

    def _claims(self, stored: bytes) -> tuple[Claim, ...]:
        """Release 1.1.0 stored bare names. Damaged ones are dropped, since they can be claimed again."""
        try:
            claims = json.loads(self._codec.unseal_or_empty(stored))
            return tuple(Claim(each) if isinstance(each, str) else Claim(**each) for each in claims)
        except (ValueError, TypeError):
            return ()

    def _row(self, table_id: int, user_id: int, writer: Writer) -> dict[str, Any]:
        names = self._codec.seal(json.dumps([asdict(claim) for claim in writer.claims]).encode())
        return {"table_id": table_id, "user_id": user_id, "keep": writer.keep, "names": names}
