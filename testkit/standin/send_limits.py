"""Discord's rate limits on ordinary messages. They are off unless asked for, as tests outpace people."""

import time

from testkit.standin.errors import ApiError


class SendLimits:
    def __init__(self):
        self._channel = self._everywhere = None
        self._windows = {}

    def enforce(self, channel=(5, 5.0), everywhere=(50, 1.0)):
        """Each is a number of messages, and the seconds in which they may be sent."""
        self._channel, self._everywhere, self._windows = channel, everywhere, {}

    def take(self, channel_id):
        """Counts one message, and gives the headers of its answer."""
        if not self._channel:
            return {}
        self._count(None, *self._everywhere)
        left, seconds = self._count(channel_id, *self._channel)
        return {
            "X-RateLimit-Limit": str(self._channel[0]),
            "X-RateLimit-Remaining": str(left),
            "X-RateLimit-Reset-After": f"{seconds:.3f}",
        }

    def _count(self, channel_id, most, seconds):
        now = time.monotonic()
        used, ends = self._windows.get(channel_id, (0, now))
        if ends <= now:
            used, ends = 0, now + seconds
        if used == most:
            raise ApiError(429, ends - now, everywhere=channel_id is None)
        self._windows[channel_id] = used + 1, ends
        return most - used - 1, ends - now
