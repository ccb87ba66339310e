"""Keeps cancellation out of discord.py's rate limiters, and tells when requests are stuck.

The library takes a lock, sleeps off a limit and only then frees the lock. If it is cancelled in that sleep,
every later request waits for ever. So a request runs in a task of its own, which a caller can only abandon.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from time import monotonic
from typing import Any, TypeVar

import aiohttp
import discord
from cachetools import LRUCache

from bot.ui.discord_internals import wrap_requests

T = TypeVar("T")

STUCK_AFTER = 60.0
"""Seconds."""
MOST_SERVER_ERRORS = 3
"""For one request, over 4 s. The library would go on for 25 s, with the table's other redraws waiting."""


@dataclass
class _Request:
    is_abandoned: bool = False
    is_on_the_wire: bool = False
    server_errors: int = 0


_current: ContextVar[_Request | None] = ContextVar("request", default=None)
_route: ContextVar[str] = ContextVar("route", default="")
"""Empty for a reply by an interaction's token, which no limit on the bot holds up."""
_running: set[asyncio.Task[Any]] = set()


async def sheltered(work: Coroutine[Any, Any, T]) -> T:
    """If the caller is cancelled, `work` sleeps out any limit, and then fails instead of sending again."""
    if _current.get():
        return await work
    request, context = _Request(), copy_context()
    context.run(_current.set, request)
    task = asyncio.create_task(work, context=context)
    _running.add(task)
    task.add_done_callback(_forget)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        request.is_abandoned = True
        if request.is_on_the_wire:  # It is waiting for Discord, and in no limiter's sleep.
            task.cancel()
        raise


def _forget(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    if not task.cancelled():
        task.exception()  # An abandoned one's failure is no error to log.


class Requests:
    """Shelters all that a client asks with the bot's token. It has to be made before the client logs in."""

    def __init__(self, client: discord.Client, trace: aiohttp.TraceConfig) -> None:
        self._waiting: dict[object, tuple[float, str]] = {}
        """When each began, and its route."""
        self._last_answer = 0.0
        self._limited_until: LRUCache[str, float] = LRUCache(4096)
        """By route. One channel's limit can last minutes, and a restart would not shorten it."""
        wrap_requests(client, lambda route, send: sheltered(self._timed(route, send)))
        trace.on_request_start.append(self._starting)
        trace.on_request_end.append(self._answered)
        trace.on_request_exception.append(self._failed)

    @property
    def are_stuck(self) -> bool:
        """Whether one has waited long, while Discord answered none. A global 429 is no answer."""
        since = (max(began, self._limited_until.get(route, 0)) for began, route in self._waiting.values())
        return any(monotonic() - max(each, self._last_answer) > STUCK_AFTER for each in since)

    async def _timed(self, route: str, send: Callable[[], Awaitable[Any]]) -> Any:
        previous = _route.set(route)
        self._waiting[key := object()] = monotonic(), _route.get()
        try:
            return await send()
        finally:
            del self._waiting[key]
            _route.reset(previous)

    async def _starting(self, *_: object) -> None:
        if request := _current.get():
            if request.is_abandoned:  # Sent late, it could double a record or draw over a newer panel.
                raise TimeoutError("nobody is waiting for this request")
            request.is_on_the_wire = True

    async def _failed(self, *_: object) -> None:
        if request := _current.get():
            request.is_on_the_wire = False

    async def _answered(
        self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        response, headers = ended.response, ended.response.headers
        if _route.get() and not headers.get("X-RateLimit-Global"):
            is_spent = headers.get("X-RateLimit-Remaining") == "0"
            wait = headers.get("Retry-After") or (is_spent and headers.get("X-RateLimit-Reset-After")) or 0
            self._last_answer = monotonic()
            self._limited_until[_route.get()] = self._last_answer + float(wait)
        if request := _current.get():
            request.is_on_the_wire = False
            request.server_errors += response.status >= 500
            if request.server_errors == MOST_SERVER_ERRORS:
                response.release()
                raise discord.DiscordServerError(response, None)
