"""Discord's rate limits on ordinary messages and on reading history."""

import time
from collections import Counter

from testkit.standin.errors import ApiError


class Buckets:
    """So many requests in so many seconds, for each key."""

    def __init__(self, most, seconds, *, everywhere=False):
        self.most, self.seconds, self._everywhere = most, seconds, everywhere
        self._windows = {}

    def take(self, key=None):
        """Counts one request, and gives the headers of its answer."""
        now = time.monotonic()
        used, ends = self._windows.get(key, (0, now))
        if ends <= now:
            used, ends = 0, now + self.seconds
        if used == self.most:
            raise ApiError(429, ends - now, everywhere=self._everywhere)
        self._windows[key] = used + 1, ends
        return {
            "X-RateLimit-Limit": str(self.most),
            "X-RateLimit-Remaining": str(self.most - used - 1),
            "X-RateLimit-Reset-After": f"{ends - now:.3f}",
        }


class HistoryLimit(Buckets):
    """Five pages a channel. It always holds, but its seconds are short until `at_real_speed`."""

    def __init__(self):
        super().__init__(5, 0.05)
        self.taken = Counter()
        """Requests by channel, with any that were refused."""

    def take(self, key=None):
        self.taken[key] += 1
        return super().take(key)

    def at_real_speed(self):
        self.seconds = 5.0


class SendLimits:
    """They are off unless asked for, as tests outpace people."""

    def __init__(self):
        self._channel = self._everywhere = None

    def enforce(self, channel=(5, 5.0), everywhere=(50, 1.0)):
        """Each is a number of messages, and the seconds in which they may be sent."""
        self._channel, self._everywhere = Buckets(*channel), Buckets(*everywhere, everywhere=True)

    def take(self, channel_id):
        if not self._channel:
            return {}
        self._everywhere.take()
        return self._channel.take(channel_id)
