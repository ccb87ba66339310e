"""Clears deleted words out of SQLite's files, in the background. PostgreSQL's autovacuum does its own.

`secure_delete` zeroes a deleted row, but the `-wal` file keeps it until a checkpoint, and only a rebuild
reaches the copy that a row may have left when it once moved within a page.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from bot.store.queries.facts import SCOURING_OWED

log = logging.getLogger(__name__)

RETRY_AFTER = 2.0
"""Seconds."""
REBUILT_AT_ONCE = 4 * 2**20
"""Bytes. A file this small is rebuilt before anyone could notice."""
REBUILT_IN_A_LULL = 64 * 2**20
"""A rebuild's last step cannot give way to a move, so a larger file waits for the next start."""

_PATIENCE = 0.02
_STEPS_BETWEEN_LOOKS = 200


class Scourer:
    def __init__(self, file: Path | None, in_use: Callable[[], bool]) -> None:
        self._file = file
        self._in_use = in_use
        self._asked = 0
        self._rebuilt_for = 0
        self._task: asyncio.Task[None] | None = None
        self._closing = asyncio.Event()

    async def resume(self) -> None:
        """At the start, when nobody is waiting yet: does what an earlier process left undone."""
        if not self._file:
            return
        try:
            await asyncio.to_thread(self._scour_at_start, self._file)
        except sqlite3.Error as error:
            log.warning(
                "Deleted words may still be in the database's files, so I will keep trying: %s", error
            )
            self.ask()

    def ask(self) -> None:
        if self._file:
            self._asked += 1
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._keep_trying(self._file))

    async def finished(self, patience: float | None) -> bool:
        """Whether the files are clean, after waiting up to so many seconds."""
        if self._task:
            await asyncio.wait([self._task], timeout=patience)
        return self._task is None or (self._task.done() and self._rebuilt_for == self._asked)

    async def close(self) -> None:
        self._closing.set()
        await self.finished(None)

    async def _keep_trying(self, file: Path) -> None:
        done, warned = 0, False
        while done < (asked := self._asked):
            try:
                await asyncio.to_thread(self._scour, file, asked)
                done = asked
            except sqlite3.Error as error:
                if not warned:
                    log.info("Clearing deleted words out of the database's files has to wait: %s", error)
                warned = True
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._closing.wait(), RETRY_AFTER)
                    return

    def _scour(self, file: Path, asked: int) -> None:
        with _connected(file) as database:
            database.execute("INSERT OR IGNORE INTO facts VALUES (?, '')", (SCOURING_OWED,))
            pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            [size] = database.execute(pages).fetchone()
            # This comes first too, so that a long backup does not meet one rebuild after another.
            _empty_wal(database)
            if size > REBUILT_IN_A_LULL:
                return
            if self._rebuilt_for < asked:
                if size > REBUILT_AT_ONCE:
                    database.set_progress_handler(self._in_use, _STEPS_BETWEEN_LOOKS)
                database.execute("VACUUM")
                database.set_progress_handler(None, 0)
                self._rebuilt_for = asked
            _finish(database)

    def _scour_at_start(self, file: Path) -> None:
        with _connected(file) as database:
            if database.execute("SELECT 1 FROM facts WHERE name = ?", (SCOURING_OWED,)).fetchall():
                log.info("Clearing deleted words out of the database's files. A large one takes a while.")
                database.execute("VACUUM")
                _finish(database)


def _connected(file: Path) -> closing[sqlite3.Connection]:
    """A connection of its own, which gives up at once rather than wait while holding a lock."""
    return closing(sqlite3.connect(file, timeout=_PATIENCE, isolation_level=None))


def _finish(database: sqlite3.Connection) -> None:
    _empty_wal(database)
    database.execute("DELETE FROM facts WHERE name = ?", (SCOURING_OWED,))


def _empty_wal(database: sqlite3.Connection) -> None:
    # The passive kind does the copying and holds up nobody. Truncating then has little left to do.
    database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
    [(busy, _, _)] = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    if busy:
        raise sqlite3.OperationalError("another program, such as a backup, is reading the database")
