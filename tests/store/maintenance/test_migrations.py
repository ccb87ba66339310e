import asyncio
import logging
import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import make_url

from bot.store.codec import Codec, new_key
from bot.store.connect import maintenance
from bot.store.database import Database
from bot.store.errors import StorageError, Unusable
from bot.store.maintenance import migrate
from bot.store.maintenance.backup import back_up, restore
from bot.store.schema import metadata
from testkit.databases import execute
from tests.store.stored import WRITTEN, as_restored, engine_on, files_of, no_bar, play_both_games, read_games

REBUILD = """
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("tables", recreate=recreate) as t:
        t.add_column(sa.Column("mood", sa.Integer))
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(upgrade):
        folder = shutil.copytree(migrate.scripts(), tmp_path / "migrations")
        head = "import sqlalchemy as sa\nfrom alembic import op\n"
        head += f"revision, down_revision = '9999', '{migrate.newest()}'"
        (folder / "versions" / "9999_next.py").write_text(f"{head}\ndef upgrade():{upgrade}")
        monkeypatch.setattr(migrate, "scripts", lambda: folder)

    return install


async def test_the_migrations_make_the_declared_schema(database_url):
    async with engine_on(database_url), maintenance(make_url(database_url)) as connection:
        assert (
            await connection.run_sync(lambda c: compare_metadata(MigrationContext.configure(c), metadata))
            == []
        )


async def test_a_newer_database_is_refused_untouched(database_url):
    await play_both_games(database_url)
    await execute(database_url, "UPDATE alembic_version SET version_num = '9999'")
    before = await files_of(database_url)
    with pytest.raises(Unusable, match="newer release"):
        await read_games(database_url, new_key())
    after = await files_of(database_url)
    assert after == before if "sqlite" in database_url else WRITTEN in after


async def test_a_failed_migration_leaves_the_schema_as_it_was(database_url, next_release):
    await play_both_games(database_url)
    next_release(REBUILD + "    op.execute('SELECT * FROM nowhere')")
    with pytest.raises(StorageError, match="nowhere"):
        await read_games(database_url)
    with pytest.raises(StorageError, match="mood"):
        await execute(database_url, "SELECT mood FROM tables")


async def test_sqlite_is_copied_before_a_migration_and_a_later_key_seals_the_copy(tmp_path, next_release):
    url, release = f"sqlite+aiosqlite:///{tmp_path}/games.db", migrate.newest()
    games = await play_both_games(url)
    next_release(REBUILD)
    assert await read_games(url) == games
    copy = f"{url}.schema-{release}.bak"
    assert await execute(copy, "SELECT * FROM alembic_version") == [(release,)]
    assert WRITTEN in await files_of(copy)
    await read_games(url, new_key())
    assert WRITTEN not in await files_of(url)


async def test_an_earlier_releases_backup_is_restored(database_url, tmp_path, next_release):
    old, file = f"sqlite+aiosqlite:///{tmp_path}/old.db", tmp_path / "backup.db"
    games = await play_both_games(old)
    next_release(REBUILD)
    await back_up(make_url(old), Codec(), file, no_bar)
    await restore(file, make_url(database_url), Codec(), no_bar)
    assert await read_games(database_url) == as_restored(games)


async def test_of_several_that_start_together_one_migrates(postgres_url, caplog):
    caplog.set_level(logging.INFO, "bot")
    databases = [Database(postgres_url) for _ in range(4)]
    await asyncio.gather(*(database.open() for database in databases))
    await asyncio.gather(*(database.close() for database in databases))
    assert caplog.text.count("Migrated the database") == 1
