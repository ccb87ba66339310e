"""Erases accounts from the copies of a SQLite file that were made before migrations.

A copy has an earlier release's formats and may need an earlier key, so its games cannot be edited. Those
that hold the account's id go whole, and the host can still go back to the rest.
"""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from bot.store.errors import StorageError
from bot.store.maintenance.migrate import copies_of, partial_copies_of
from bot.store.maintenance.rebuilding import clear_pending, mark_pending, pending_mark, rebuild
from bot.store.queries.facts import ERASING, ERASING_FROM_COPIES

log = logging.getLogger(__name__)

_BUSY_TIMEOUT = 0.1


def erase_from_copies(file: Path, user_ids: Sequence[int], should_abort: Callable[[], bool]) -> None:
    """It blocks. If it raises, the copies that it could clear have been, and it can be run again."""
    faults = []
    for copy in [*partial_copies_of(file), *copies_of(file)]:
        try:
            if copy.suffix == ".bak":
                _erase_from(copy, user_ids, should_abort)
            else:
                copy.unlink(missing_ok=True)
        except (sqlite3.Error, OSError) as error:
            faults.append(f"{copy} may hold an erased player's data ({error}). If this lasts, delete it.")
    if faults:
        raise StorageError(" ".join(faults))


def _erase_from(copy: Path, user_ids: Sequence[int], should_abort: Callable[[], bool]) -> None:
    # This mode does not make the file anew if the host has just deleted it.
    address = f"{copy.absolute().as_uri()}?mode=rw"
    with closing(sqlite3.connect(address, _BUSY_TIMEOUT, isolation_level=None, uri=True)) as database:
        if not _tables_with(database, "user_id"):
            return
        with database:
            database.execute("BEGIN")
            for user_id in user_ids:
                _delete(database, user_id)
            if database.total_changes:  # If the rebuild fails, a retry will find no rows to tell it so.
                mark_pending(database)
        if (mark := pending_mark(database)) is not None:
            rebuild(database, should_abort)
            clear_pending(database, mark)
            log.info("Took an erased player's games and rolls out of %s.", copy)


def _delete(database: sqlite3.Connection, user_id: int) -> None:
    of_games, of_people = _tables_with(database, "table_id"), _tables_with(database, "user_id")
    games = {
        game
        for name in of_games & of_people
        for game in database.execute(f'SELECT DISTINCT table_id FROM "{name}" WHERE user_id = ?', (user_id,))
    }
    for name in of_games:
        database.executemany(f'DELETE FROM "{name}" WHERE table_id = ?', games)
    database.executemany("DELETE FROM tables WHERE id = ?", games)
    for name in of_people:
        database.execute(f'DELETE FROM "{name}" WHERE user_id = ?', (user_id,))
    database.execute(
        "DELETE FROM facts WHERE name IN (?, ?)", (f"{ERASING}{user_id}", f"{ERASING_FROM_COPIES}{user_id}")
    )


def _tables_with(database: sqlite3.Connection, column: str) -> set[str]:
    query = (
        "SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c "
        "WHERE t.type = 'table' AND c.name = ?"
    )
    return {name for (name,) in database.execute(query, (column,))}
