"""Whether an ordinary message would have to wait for one of Discord's rate limits.

discord.py waits such limits out in silence. A move would rather fall back on its interaction's token.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from weakref import WeakKeyDictionary

import aiohttp
import discord
from cachetools import LRUCache

GLOBAL_REST = 60.0
"""Seconds on the token after the whole bot's limit is hit. Many refused requests get an address blocked."""

_EVERYWHERE = 0
_sending_to: ContextVar[tuple[int, bool] | None] = ContextVar("sending_to", default=None)


class RateLimits:
    def __init__(self) -> None:
        self._full_until: LRUCache[int, float] = LRUCache(4096)

    @staticmethod
    def of(client: discord.Client) -> "RateLimits":
        return _OF_CLIENT[client]

    @classmethod
    def watch(cls, client: discord.Client, trace: aiohttp.TraceConfig) -> None:
        """Has to be called before the client logs in."""
        limits = _OF_CLIENT[client] = cls()
        trace.on_request_end.append(limits._read)

    def has_room(self, channel_id: int) -> bool:
        return monotonic() >= max(self._full_until.get(key, 0) for key in (channel_id, _EVERYWHERE))

    @contextmanager
    def sending(self, channel_id: int, *, patient: bool) -> Iterator[None]:
        """Learns from the answers to sends made within it. Unless `patient`, a 429 raises `RateLimited`."""
        previous = _sending_to.set((channel_id, patient))
        try:
            yield
        finally:
            _sending_to.reset(previous)

    async def _read(self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams) -> None:
        channel_id, patient = _sending_to.get() or (None, True)
        headers, refused = ended.response.headers, ended.response.status == 429
        if refused and headers.get("X-RateLimit-Global"):
            self._full_until[_EVERYWHERE] = monotonic() + max(
                GLOBAL_REST, float(headers.get("Retry-After", 0))
            )
        # The last send that a limit allows is left unused: the library returns from it only after the reset.
        if channel_id and (refused or headers.get("X-RateLimit-Remaining") in ("0", "1")):
            seconds = float(headers.get("Retry-After") or headers.get("X-RateLimit-Reset-After") or 1)
            self._full_until[channel_id] = monotonic() + seconds
            if refused and not patient:
                ended.response.release()
                raise discord.RateLimited(seconds)


_OF_CLIENT: WeakKeyDictionary[discord.Client, RateLimits] = WeakKeyDictionary()
