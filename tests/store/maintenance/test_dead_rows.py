"""Deleted rows leave PostgreSQL's files."""

import asyncio
import secrets

import pytest
from sqlalchemy import make_url

from bot.engine.erasure import erase_account
from bot.engine.table import Actor
from bot.store import vacuum
from bot.store.codec import Codec, new_key
from bot.store.connect import atomic, maintenance
from bot.store.maintenance import migrate, vacuum_postgres
from bot.store.schema import rolls
from testkit.databases import execute
from testkit.direct import BEN, DAN, Game
from testkit.wander import TWO_DICE
from tests.store.stored import a_reader, a_writer_in_another_database, engine_on, files_of, play_both_games

WORDS = b"Words that were deleted"


@pytest.fixture
def url(postgres_url, monkeypatch):
    monkeypatch.setattr(vacuum, "RETRY_AFTER", 0.01)
    monkeypatch.setattr(vacuum_postgres, "_LOCK_TIMEOUT", 0.02)
    return postgres_url


async def write_words(url):
    values = f"n, {BEN}, NULL, 0, 1, '{WORDS.decode()}'"
    await execute(url, f"INSERT INTO rolls SELECT {values} FROM generate_series(1, 2) AS n")


async def delete_words(engine, url, *, urgent=False):
    await write_words(url)
    async with engine.database.transaction() as connection:
        await connection.execute(rolls.delete())
    engine.database.vacuum_soon(urgent=urgent)


async def file_of_rolls(url):
    return await execute(url, "SELECT pg_relation_filenode('rolls')")


async def test_an_erased_players_words_and_id_leave_the_files_and_the_statistics(url):
    await play_both_games(url)
    await execute(url, "ANALYZE")
    marks = (b"Ben-wrote", str(BEN).encode(), BEN.to_bytes(8, "little"))
    before = await files_of(url)
    async with engine_on(url) as engine:
        await erase_account(engine, Actor(BEN, "", 0, 1_800_000_000))
        assert await engine.database.vacuumed()
        after = await files_of(url)
    assert [(mark in before, mark in after) for mark in marks] == [(True, False)] * 3
    assert b"Ada-wrote" in after


@pytest.mark.parametrize("older_transaction", [a_writer_in_another_database, a_reader])
async def test_the_files_are_not_called_clean_while_an_older_transaction_keeps_rows(url, older_transaction):
    async with engine_on(url) as engine:
        file = await file_of_rolls(url)
        async with older_transaction(url):
            await delete_words(engine, url, urgent=True)
            assert not await engine.database.vacuumed(0.4)
            assert await file_of_rolls(url) == file
            assert WORDS in await files_of(url)
        assert await engine.database.vacuumed()
        assert WORDS not in await files_of(url)


async def test_play_does_not_queue_behind_a_rewrite_that_waits_for_a_lock(url):
    async with engine_on(url) as engine:
        await delete_words(engine, url)
        async with maintenance(make_url(url)) as other_program, atomic(other_program):
            await other_program.exec_driver_sql("LOCK log IN ACCESS SHARE MODE")
            assert not await engine.database.vacuumed(0.4)
            await asyncio.wait_for(Game.start(engine, TWO_DICE, DAN), 5)
            assert WORDS in await files_of(url)
        assert await engine.database.vacuumed()
        assert WORDS not in await files_of(url)


async def test_small_deletions_wait_and_are_then_cleared_unasked(url, monkeypatch):
    async with engine_on(url) as engine:
        file = await file_of_rolls(url)
        for _ in range(3):
            await delete_words(engine, url)
        await asyncio.sleep(0.2)
        assert await file_of_rolls(url) == file
        monkeypatch.setattr(vacuum_postgres, "ROUTINE_DELAY", 0.05)
        await delete_words(engine, url)
        async with asyncio.timeout(20):
            while WORDS in await files_of(url):  # noqa: ASYNC110
                await asyncio.sleep(0.1)


async def test_small_deletions_that_were_still_waiting_are_cleared_at_the_next_start(url):
    async with engine_on(url) as engine:
        await delete_words(engine, url)
    assert WORDS in await files_of(url)
    async with engine_on(url) as engine:
        assert await engine.database.vacuumed()
        assert WORDS not in await files_of(url)


async def test_a_run_of_erasures_does_not_make_a_run_of_rewrites_that_players_would_notice(url, monkeypatch):
    monkeypatch.setattr(vacuum_postgres, "MAX_SIZE_WITHOUT_COOLDOWN", 0)
    async with engine_on(url) as engine:
        await delete_words(engine, url, urgent=True)
        assert await engine.database.vacuumed()
        file = await file_of_rolls(url)
        await delete_words(engine, url, urgent=True)
        assert (await engine.database.vacuumed(0.3), await file_of_rolls(url)) == (False, file)


async def test_a_large_database_waits_for_a_start_with_no_other_process(url, monkeypatch):
    monkeypatch.setattr(vacuum_postgres, "MAX_SIZE_WHILE_RUNNING", 0)
    async with engine_on(url) as engine:
        await delete_words(engine, url, urgent=True)
        assert not await engine.database.vacuumed()
        async with engine_on(url) as second:
            assert not await second.database.vacuumed()
        assert WORDS in await files_of(url)
    async with engine_on(url) as engine:
        assert await engine.database.vacuumed()
        assert WORDS not in await files_of(url)


@pytest.fixture
async def owner(url):
    """The address for a role that owns the database and is no superuser, as most hosts have."""
    role, address = f"tableside_test_{secrets.token_hex(6)}", make_url(url)
    await execute(url, f"CREATE ROLE {role} LOGIN PASSWORD '{role}'")
    await execute(url, f"ALTER DATABASE {address.database} OWNER TO {role}")
    yield address.set(username=role, password=role).render_as_string(hide_password=False)
    await execute(url, f"REASSIGN OWNED BY {role} TO CURRENT_USER")
    await execute(url, f"DROP ROLE {role}")


@pytest.mark.parametrize("schema", ["0001", "0002"], ids=["under 1.0.0", "since moved to 1.1.0"])
async def test_a_database_that_1_0_0_sealed_is_rewritten_once(url, owner, schema):
    codec = Codec([key := new_key()])
    async with maintenance(make_url(owner)) as connection:
        await migrate.migrate(connection, schema)
        await write_words(url)
        await connection.exec_driver_sql("ANALYZE rolls")
        await connection.execute(rolls.update().values(body=codec.seal(WORDS)))
        await connection.exec_driver_sql(f"INSERT INTO facts VALUES ('sealed_with', '{codec.writes}')")
    assert WORDS in await files_of(url)
    async with engine_on(owner, key) as engine:
        assert await engine.database.vacuumed()
        assert WORDS not in await files_of(url)
    file = await file_of_rolls(url)
    async with engine_on(owner, key) as engine:
        assert await file_of_rolls(url) == file
        assert [codec.unseal(row.body) for row in await engine.database.read(rolls.select())] == [WORDS] * 2
