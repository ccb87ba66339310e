"""Which interactions are let in: each only once, and not too many from one user."""

from collections import deque

from cachetools import LRUCache

from bot.games.protocol import Refusal

WINDOW = 10


class Gate:
    def __init__(self, user_rate_limit: int) -> None:
        self._limit = user_rate_limit
        self._seen: LRUCache[int, None] = LRUCache(4096)
        self._recent: LRUCache[int, deque[float]] = LRUCache(4096)

    def is_repeat(self, interaction_id: int) -> bool:
        repeat = interaction_id in self._seen
        self._seen[interaction_id] = None
        return repeat

    def admit(self, user_id: int, now: float) -> None:
        if not self._limit:
            return
        times = self._recent.setdefault(user_id, deque(maxlen=self._limit))
        if len(times) == self._limit and 0 <= now - times[0] < WINDOW:
            raise Refusal(
                f"That is more than {self._limit} moves in {WINDOW} seconds, so it was not made. "
                "Wait a moment and try again."
            )
        times.append(now)
