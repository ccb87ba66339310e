"""Background work on a timer."""

import asyncio
import logging

from discord.ext import commands

from bot.store.errors import StorageError
from bot.ui.feature import Cog

log = logging.getLogger(__name__)


class RepeatingCog(Cog):
    """Calls `tick` every `seconds`. discord.py's own loops stall when the clock is set back."""

    seconds: float
    _task: asyncio.Task[None] | None = None

    async def tick(self) -> None:
        raise NotImplementedError

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._task = self._task or asyncio.create_task(self._repeat())

    async def cog_unload(self) -> None:
        if self._task:
            self._task.cancel()

    async def _repeat(self) -> None:
        while True:
            try:
                await self.tick()
            except StorageError as error:
                log.warning("%s must wait for the database: %s", self.qualified_name, error)
            except Exception:
                log.exception("%s failed, and will be tried again.", self.qualified_name)
            await asyncio.sleep(self.seconds)
