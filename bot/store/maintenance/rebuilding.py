"""The steps of rebuilding a SQLite file without its deleted rows. They block, so call them in a thread."""

import sqlite3
from collections.abc import Callable

from bot.store.queries.facts import UPSERT_FACT, VACUUM_PENDING, vacuum_pending_row

_STEPS_BETWEEN_CHECKS = 200


def mark_pending(database: sqlite3.Connection) -> None:
    database.execute(UPSERT_FACT, vacuum_pending_row())


def pending_mark(database: sqlite3.Connection) -> str | None:
    row = database.execute("SELECT value FROM facts WHERE name = ?", (VACUUM_PENDING,)).fetchone()
    return str(row[0]) if row else None


def rebuild(database: sqlite3.Connection, should_abort: Callable[[], bool] | None) -> None:
    database.set_progress_handler(should_abort, _STEPS_BETWEEN_CHECKS)
    database.execute("VACUUM")
    database.set_progress_handler(None, 0)


def clear_pending(database: sqlite3.Connection, mark: str) -> None:
    """After a rebuild. A deletion since has changed the mark, so its own vacuum stays pending."""
    empty_wal(database)
    database.execute("DELETE FROM facts WHERE name = ? AND value = ?", (VACUUM_PENDING, mark))


def empty_wal(database: sqlite3.Connection) -> None:
    # The passive kind does the copying and holds up nobody. Truncating then has little left to do.
    database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
    [(busy, _, _)] = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    if busy:
        raise sqlite3.OperationalError("another program, such as a backup, is reading the database")
