"""Clears deleted words out of a SQLite file, and erased accounts out of the copies beside it.

`secure_delete` zeroes a deleted row, but the `-wal` file keeps it until a checkpoint, and only a rebuild
reaches the copy that a row may have left when it once moved within a page.
"""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.errors import StorageError, translated
from bot.store.maintenance.copies import erase_from_copies
from bot.store.maintenance.rebuilding import clear_pending, empty_wal, mark_pending, pending_mark, rebuild
from bot.store.queries.facts import ERASING_FROM_COPIES

log = logging.getLogger(__name__)

MAX_SIZE_WHEN_BUSY = 4 * 2**20
"""Bytes. A file this small is rebuilt too quickly to hold up a move."""
MAX_SIZE_WHEN_IDLE = 64 * 2**20
"""A rebuild's last step blocks moves and cannot be aborted, so a larger file waits for the next start."""

_BUSY_TIMEOUT = 0.02


class SqliteVacuum:
    def __init__(self, file: Path, in_use: Callable[[], bool]) -> None:
        self._file = file
        self._in_use = in_use
        self._rebuilt_for: str | None = None
        self._stopping = threading.Event()

    def delay(self, *, urgent: bool) -> float:
        return 0

    def stop(self) -> None:
        self._stopping.set()

    async def mark_pending(self) -> None:
        await asyncio.to_thread(self._mark_pending)

    async def vacuum(self, *, at_start: bool) -> bool:
        return await asyncio.to_thread(self._vacuum, at_start)

    def _mark_pending(self) -> None:
        with self._connected() as database:
            mark_pending(database)

    def _vacuum(self, at_start: bool) -> bool:
        with self._connected() as database:
            try:
                self._vacuum_copies(database)
            except StorageError:  # A copy that cannot be cleared must not keep words in the database too.
                self._vacuum_database(database, at_start)
                raise
            return self._vacuum_database(database, at_start)

    def _vacuum_copies(self, database: sqlite3.Connection) -> None:
        notes = database.execute(
            "SELECT name FROM facts WHERE name LIKE ?", (f"{ERASING_FROM_COPIES}%",)
        ).fetchall()
        if notes:
            user_ids = [int(name.removeprefix(ERASING_FROM_COPIES)) for (name,) in notes]
            erase_from_copies(self._file, user_ids, self._stopping.is_set)
            with database:
                database.execute("BEGIN IMMEDIATE")
                database.executemany("DELETE FROM facts WHERE name = ?", notes)
                mark_pending(database)  # The notes held the accounts' ids.

    def _vacuum_database(self, database: sqlite3.Connection, at_start: bool) -> bool:
        if (mark := pending_mark(database)) is None:
            return True
        pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        [size] = database.execute(pages).fetchone()
        if at_start:
            log.info("Clearing deleted words out of the database's files. A large one takes a while.")
        else:
            # This fails while a backup runs, which saves rebuilding the file at every retry.
            empty_wal(database)
            if size > MAX_SIZE_WHEN_IDLE:
                return False
        if self._rebuilt_for != mark:
            rebuild(database, None if at_start or size <= MAX_SIZE_WHEN_BUSY else self._in_use)
            self._rebuilt_for = mark
        clear_pending(database, mark)
        return True

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        """A connection of its own, which gives up at once rather than wait while holding a lock."""
        with (
            translated(),
            closing(sqlite3.connect(self._file, _BUSY_TIMEOUT, isolation_level=None)) as database,
        ):
            database.execute("PRAGMA secure_delete=ON")
            yield database
