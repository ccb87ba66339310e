"""What a server's managers have chosen in `/server`."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from bot.store.database import Database
from bot.store.schema import server_settings


@dataclass(frozen=True)
class ServerSettings:
    channel_id: int | None = None
    """The channel or forum under which games go. With none, they go where they are started."""
    tag_id: int | None = None
    role_ids: tuple[int, ...] = ()
    """Those who may start a game. With none, anyone may."""
    language: str | None = None


class ServerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild_id: int) -> ServerSettings:
        for row in await self._database.read(select(server_settings).filter_by(guild_id=guild_id)):
            roles = tuple(map(int, row.role_ids.split()))
            return ServerSettings(row.channel_id, row.tag_id, roles, row.language)
        return ServerSettings()

    async def change(self, guild_id: int, **values: Any) -> None:
        """Only these are written, so two managers who change different settings both succeed."""
        if "role_ids" in values:
            values["role_ids"] = " ".join(map(str, values["role_ids"]))
        statement = self._database.upsert(server_settings, *values)
        await self._database.write([(statement, {"guild_id": guild_id} | values)])
