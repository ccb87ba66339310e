"""Notices when the bot is removed from a server, and deletes what is due."""

import discord
from discord.ext import commands

from bot.cogs.table.erasing import finish_erasures
from bot.store.queries.deleting import delete_leftovers
from bot.store.queries.retention import GAMES_KEPT_FOR, RetentionStore
from bot.ui.repeating import RepeatingCog


class Retention(RepeatingCog):
    """It starts when the bot is ready, since only then is the list of servers complete."""

    seconds = 3600

    async def cog_load(self) -> None:
        self._store = RetentionStore(self.services.engine.database)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._store.mark_departed([guild.id], _now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._store.mark_present([guild.id])

    async def tick(self) -> None:
        await finish_erasures(self.services, _now())
        await self.purge(_now())

    async def purge(self, now: int) -> None:
        """Compares with Discord's list first, as a server may have come or gone while the bot was off."""
        ours = {
            guild: at for guild, at in (await self._store.guilds()).items() if self._is_on_our_shard(guild)
        }
        # A server in an outage is still on this list, marked as unavailable.
        absent = ours.keys() - {guild.id for guild in self.services.client.guilds}
        await self._store.mark_present([g for g, at in ours.items() if at is not None and g not in absent])
        await self._store.mark_departed([g for g in absent if ours[g] is None], now)
        for guild_id in absent:
            if (removed_at := ours[guild_id]) is not None and now - removed_at >= GAMES_KEPT_FOR:
                await self._store.purge_guild(guild_id, now)
        await self._store.purge_rolls(now)
        await delete_leftovers(self.services.engine.database, now)

    def _is_on_our_shard(self, guild_id: int) -> bool:
        client = self.services.client
        shards = client.shards if isinstance(client, discord.AutoShardedClient) else [client.shard_id or 0]
        return (guild_id >> 22) % (client.shard_count or 1) in shards


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())
