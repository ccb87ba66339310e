"""Who is known to have seen a game's channel, and when a game that nobody uses will go."""

from collections.abc import Collection
from typing import Any

from bot.engine.engine import Engine
from bot.engine.story.gathering.gatherer import Gatherer
from bot.engine.table import Actor, Table
from bot.store.queries.retention import GAMES_KEPT_FOR, RetentionStore


class Presence:
    def __init__(self, engine: Engine, gatherer: Gatherer) -> None:
        self._archive, self._gatherer = engine.archive, gatherer
        self._retention = RetentionStore(engine.database)

    async def last_written(self, table: Table[Any]) -> int:
        """The moment of the last thing that was written or chosen for the book."""
        chosen = await self._archive.details.last_written(table.id)
        return max(await self._archive.rows.last_written(table.id), chosen)

    async def newest(self, table: Table[Any]) -> int:
        """The moment of the last thing that was played, written or chosen for the book."""
        return max(await self.last_written(table), await self._archive.presence.last_move(table.id))

    async def seen_to(self, table: Table[Any]) -> dict[int, int]:
        """For each sitter, the last moment at which they are known to have seen the channel."""
        await self._gatherer.flush([table.channel_id])
        seen = await self._archive.presence.seen_to(table.id)
        return {user_id: seen.get(user_id, 0) for user_id in table.users}

    async def note_seen(self, table: Table[Any], user_ids: Collection[int], moment: int) -> None:
        await self._archive.presence.note_seen({table.id: dict.fromkeys(user_ids, moment)})

    def note_in_side_thread(self, actor: Actor) -> None:
        """Only someone who can see a game's channel reaches the game from a side thread."""
        if actor.thread_id and actor.interaction_id:
            activity = self._gatherer.pending[actor.channel_id]
            activity.seen[actor.user_id], activity.used_at = actor.interaction_id, actor.at

    async def note_use(self, table: Table[Any], now: int) -> None:
        """From another channel. Use in its own is heard of anyway."""
        await self._archive.presence.note_use({table.id: now})

    async def expiry(self, table: Table[Any]) -> int | None:
        """When it will be deleted, if the bot is known not to be in its server."""
        await self._gatherer.flush([table.channel_id])
        last_use = await self._retention.last_use(table.id)
        return last_use and last_use + GAMES_KEPT_FOR
