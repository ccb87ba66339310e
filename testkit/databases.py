"""Empty databases for tests. PostgreSQL's are made on the server that TEST_POSTGRES_URL names."""

import asyncio
import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.store.connect import maintenance
from bot.store.maintenance.migrate import migrate
from bot.store.url import database_url, sqlite_url

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


async def execute(url, statement):
    async with maintenance(make_url(url)) as connection:
        result = await connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def bytes_on_disk(url):
    """A SQLite database's file and all that are named after it. The database may be in use."""
    file, found = Path(make_url(url).database), []
    # SQLite's `-wal` file goes when its last connection closes, and by then the main file holds its pages.
    # So the main file is read last, and nothing is missed.
    for each in sorted(file.parent.glob(f"{file.name}*"), reverse=True):
        with suppress(FileNotFoundError):
            found.append(each.read_bytes())
    assert found, f"{file} does not exist."
    return b"".join(found)


def migrated_file(file):
    """Makes `file` a SQLite database with this release's tables and nothing in them."""

    async def make():
        async with maintenance(sqlite_url(file)) as connection:
            await migrate(connection)

    _run(make())
    return file


def _on_server(statement):
    _run(execute(database_url(POSTGRES), statement))


def _run(coroutine):
    # In a thread of its own, so that tests with and without an event loop can ask.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, coroutine).result()


@contextmanager
def postgres_database():
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES_URL is not set")
    name = f"tableside_test_{secrets.token_hex(6)}"
    _on_server(f"CREATE DATABASE {name} TEMPLATE template0")
    try:
        yield make_url(database_url(POSTGRES)).set(database=name).render_as_string(hide_password=False)
    finally:
        _on_server(f"DROP DATABASE {name} WITH (FORCE)")
