"""What happens to a database between the start of the process and its first move."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.codec import Codec
from bot.store.connect import maintenance
from bot.store.errors import StorageError
from bot.store.maintenance.migrate import copies_of, copy_before_migrating, migrate, newest, revision_of
from bot.store.maintenance.sampling import stop_sampling
from bot.store.maintenance.sealing import check_keys, reseal
from bot.store.process_locks import lock_file, one_at_a_time, register_process, require_alone
from bot.store.queries.facts import mark_vacuum_pending
from bot.store.url import file_of, sqlite_url

log = logging.getLogger(__name__)

_NEVER_VACUUMED = ("0001", "0002")
"""Under these schemas, erased and unsealed rows were left in PostgreSQL's files."""


@asynccontextmanager
async def opened(url: URL, codec: Codec, first: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    """Prepares the database, and holds this process's claim on it until the context ends.

    `first` runs on the prepared database, while other processes that are starting still wait.
    """
    file = file_of(url)
    async with AsyncExitStack() as held:
        if file:
            held.enter_context(lock_file(file))
        async with one_at_a_time(url):
            async with maintenance(url) as connection:
                await prepare(connection, codec, file)
            await first()
            if not file:
                await register_process(await held.enter_async_context(maintenance(url)))
        yield


async def is_prepared(url: URL, codec: Codec) -> bool:
    if (file := file_of(url)) and not file.exists():
        return False
    async with maintenance(url) as connection:
        return await revision_of(connection) == newest() and await check_keys(connection, codec)


async def prepare(connection: AsyncConnection, codec: Codec, file: Path | None) -> None:
    """Every refusal comes before the first write."""
    revision = await revision_of(connection)
    if revision and not await check_keys(connection, codec):
        # A running process would go on writing with the old key, and could not read the new.
        await require_alone(connection, "change the first of encryption_keys")
    if revision != newest():
        if file and revision:
            await copy_before_migrating(connection, file, revision)
        if not file and revision in _NEVER_VACUUMED:
            await connection.run_sync(mark_vacuum_pending)
        await migrate(connection)
        log.info("Migrated the database from schema %s to %s.", revision or "none", newest())
    if not file:
        await stop_sampling(connection)
    if not await check_keys(connection, codec):
        log.info("Sealing the database with key %s. A large one takes a while.", codec.writes)
        for copy in copies_of(file) if file else ():
            await _reseal_copy(copy, codec)
        await reseal(connection, codec)


async def _reseal_copy(copy: Path, codec: Codec) -> None:
    try:
        async with maintenance(sqlite_url(copy)) as connection:
            if not await check_keys(connection, codec):
                await reseal(connection, codec)
    except StorageError as error:
        log.warning("Could not seal %s, so consider deleting it: %s", copy, error)
