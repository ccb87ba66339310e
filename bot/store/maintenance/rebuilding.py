"""The steps of rebuilding a SQLite file without its deleted rows. They block, so call them in a thread."""

import sqlite3
from collections.abc import Callable

from bot.store.queries.facts import NOTE, VACUUM_PENDING, vacuum_pending_row

_STEPS_BETWEEN_LOOKS = 200


def note_owed(database: sqlite3.Connection) -> None:
    database.execute(NOTE, vacuum_pending_row())


def owed(database: sqlite3.Connection) -> str | None:
    row = database.execute("SELECT value FROM facts WHERE name = ?", (VACUUM_PENDING,)).fetchone()
    return str(row[0]) if row else None


def rebuild(database: sqlite3.Connection, must_give_way: Callable[[], bool] | None) -> None:
    database.set_progress_handler(must_give_way, _STEPS_BETWEEN_LOOKS)
    database.execute("VACUUM")
    database.set_progress_handler(None, 0)


def settle(database: sqlite3.Connection, mark: str) -> None:
    """After a rebuild. A deletion since has changed the mark, and so is still owed its own."""
    empty_wal(database)
    database.execute("DELETE FROM facts WHERE name = ? AND value = ?", (VACUUM_PENDING, mark))


def empty_wal(database: sqlite3.Connection) -> None:
    # The passive kind does the copying and holds up nobody. Truncating then has little left to do.
    database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
    [(busy, _, _)] = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    if busy:
        raise sqlite3.OperationalError("another program, such as a backup, is reading the database")
