"""How storage fails. No message here ever holds a statement's parameters."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import IntegrityError, SQLAlchemyError


class StorageError(Exception):
    """The database could not be reached or written."""


class Unconfirmed(StorageError):
    """The connection was lost during the commit, which may or may not have happened."""


class Unusable(StorageError):
    """The database was left untouched, and waiting will not help. The message says what will."""


class Damaged(Unusable):
    def __init__(self) -> None:
        super().__init__(
            "The SQLite file is damaged, or is not a database. Check database_url. If that is right, move "
            "the file aside along with any -wal and -shm files beside it, and run `tableside restore`."
        )


class DamagedValue(StorageError):
    def __init__(self) -> None:
        super().__init__("A value is damaged, or sealed with a key not in encryption_keys.")


class Conflict(Exception):
    """A write broke a key: someone else got there first, or what it refers to is gone."""


@contextmanager
def translated() -> Iterator[None]:
    """Turns what SQLAlchemy and the drivers raise into the errors above."""
    try:
        yield
    except (IntegrityError, sqlite3.IntegrityError) as error:
        raise Conflict from error
    except Exception as error:
        # While connecting, a driver's own errors get past SQLAlchemy.
        from_driver = type(error).__module__.partition(".")[0] in ("asyncpg", "sqlite3")
        if not (from_driver or isinstance(error, SQLAlchemyError | OSError)):
            raise
        cause = getattr(error, "orig", error)
        if getattr(cause, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise Damaged from error
        # PostgreSQL quotes the failing row on later lines.
        raise StorageError(str(cause).partition("\n")[0] or type(cause).__name__) from error
