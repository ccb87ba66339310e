"""Discord's errors, and the faults that tests inject."""

import asyncio
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field

ERRORS = {
    401: (401, "401: Unauthorized"),
    404: (404, "404: Not Found"),
    429: (429, "You are being rate limited."),
    500: (500, "500: Internal Server Error"),
    503: (503, "503: Service Unavailable"),
    10003: (404, "Unknown Channel"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40060: (400, "Interaction has already been acknowledged."),
    40067: (400, "A tag is required to create a forum post in this channel"),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50008: (400, "Cannot send messages in a non-text channel"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160005: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class ApiError(Exception):
    def __init__(self, code, retry_after=0.05, everywhere=False):
        self.code, self.headers = code, {}
        self.status, message = ERRORS[code]
        self.body = {"code": code if code >= 1000 else 0, "message": message}
        if self.status == 429:
            self.body |= {"retry_after": retry_after, "global": everywhere}
            self.headers = {"Retry-After": str(math.ceil(retry_after))}
            self.headers |= {"X-RateLimit-Global": "true"} if everywhere else {}


@dataclass
class Fault:
    """Meets the next `times` requests whose "METHOD /path" matches `pattern`."""

    pattern: str
    times: float = 1
    code: int | None = None
    after: bool = False
    """Whether the request takes effect before it fails, as when only the response is lost."""
    released: asyncio.Event | None = None
    delay: Callable[[], float] | None = None
    limit: dict = field(default_factory=dict)
    """Of a 429: its `retry_after`, and whether it holds `everywhere`."""
    met: asyncio.Event = field(default_factory=asyncio.Event)

    def meets(self, line):
        if self.times < 1 or not re.search(self.pattern, line):
            return False
        self.times -= 1
        self.met.set()
        return True

    def lift(self):
        self.times = 0
        if self.released:
            self.released.set()
