"""Large jobs take turns: a few at once, one a server, and each server in rotation."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

MOST_AT_ONCE = 2
"""This bounds the memory that jobs take. With only one, a server's long job would hold up every other's."""


class JobQueue:
    def __init__(self) -> None:
        self._running: dict[int, asyncio.Task[object] | None] = {}
        # The order of the keys is the rotation: a server goes to the back when a job of its own ends.
        self._waiting: dict[int, deque[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def turn(self, server_id: int) -> AsyncIterator[None]:
        """Waits for a turn, unless this task has one already. Never call it while holding a table's lock."""
        if asyncio.current_task() in self._running.values():
            yield
            return
        ready = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(server_id, deque()).append(ready)
        self._start_next()
        try:
            await ready
            self._running[server_id] = asyncio.current_task()
            yield
        finally:
            if not ready.cancelled():
                del self._running[server_id]
                self._waiting[server_id] = self._waiting.pop(server_id, deque())
            self._start_next()

    def _start_next(self) -> None:
        for server_id, queue in list(self._waiting.items()):
            while queue and server_id not in self._running and len(self._running) < MOST_AT_ONCE:
                if not (ready := queue.popleft()).cancelled():
                    ready.set_result(None)
                    self._running[server_id] = None
            if not queue:
                del self._waiting[server_id]
