"""Slows a crash loop down: Discord resets the token of a bot that logs in 1,000 times in a day."""

import hashlib
import time
from contextlib import suppress

import platformdirs

from bot.settings import Settings

STARTS_BEFORE_BACKOFF = 3
STABLE_AFTER = 600
"""Seconds after which a run counts as a success, however it ends."""


class LoginBackoff:
    """The starts in a row that ended badly, kept in a file since each is a new process."""

    def __init__(self, settings: Settings) -> None:
        # A mended token starts afresh, and each process on a machine counts for itself.
        token = settings.token.get_secret_value() if settings.token else ""
        name = hashlib.sha256(f"{token}{settings.shard_ids}".encode()).hexdigest()[:12]
        self._file = platformdirs.user_state_path("tableside", False) / f"starts-{name}"
        # Even if every shard loops all day, that makes 720 log-ins.
        self._max_delay = 120 * (settings.shard_count or 1)

    def wait(self) -> float:
        """How many seconds must pass before the next log-in."""
        failed, last = self._read()
        if failed < STARTS_BEFORE_BACKOFF:
            return 0
        pause = min(5 << min(failed - STARTS_BEFORE_BACKOFF, 20), self._max_delay)
        return max(0, min(pause, last + pause - time.time()))

    def begin(self) -> None:
        with suppress(OSError):  # A read-only home must not stop the bot.
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.write_text(f"{self._read()[0] + 1} {time.time()}")

    def succeed(self) -> None:
        with suppress(OSError):
            self._file.unlink()

    def _read(self) -> tuple[int, float]:
        try:
            failed, last = self._file.read_text().split()
            return int(failed), float(last)
        except (OSError, ValueError):
            return 0, 0
