"""An erasure reaches the copies of a SQLite file that were made before migrations."""

import asyncio
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.engine.erasure import erase_account
from bot.engine.table import Actor
from bot.store import vacuum
from bot.store.codec import Codec, new_key
from bot.store.maintenance import copies
from bot.store.maintenance.backup import back_up, restore
from testkit.databases import execute
from testkit.direct import BEN, CLEO, DAN, Game
from testkit.wander import TWO_DICE
from tests.store.stored import engine_on, files_of, no_bar, play_both_games

RELEASED = Path(__file__).parents[2] / "released"


@pytest.fixture
def url(tmp_path, monkeypatch):
    monkeypatch.setattr(vacuum, "RETRY_AFTER", 0.01)
    return f"sqlite+aiosqlite:///{tmp_path}/games.db"


@pytest.fixture
async def copy(url, tmp_path):
    """Of two games with Ben, and one without him."""
    await play_both_games(url)
    async with engine_on(url) as engine:
        await Game.start(engine, TWO_DICE, DAN, title="Dan's own")
    await execute(url, f"INSERT INTO rolls VALUES (1, {BEN}, NULL, 0, 1, CAST('Ben rolled' AS BLOB))")
    return Path(shutil.copy(tmp_path / "games.db", tmp_path / "games.db.schema-0003.bak"))


async def erase(engine, user):
    await erase_account(engine, Actor(user, "", 0, 1_800_000_000))


async def traces(url, user, *words):
    everything = await files_of(url)
    return [each for each in (str(user).encode(), user.to_bytes(8), *words) if each in everything]


@pytest.mark.parametrize("keys", [(), (new_key(),)], ids=["plain", "sealed"])
@pytest.mark.parametrize(("release", "schema"), [("1.0.0", "0001"), ("1.1.0", "0002")])
async def test_an_erasure_reaches_the_copy_of_a_released_database(url, tmp_path, release, schema, keys):
    shutil.copy(RELEASED / release / "tableside.sqlite", tmp_path / "games.db")
    [(user,)] = await execute(url, "SELECT max(user_id) FROM seats")
    others = f"SELECT id FROM tables EXCEPT SELECT table_id FROM seats WHERE user_id = {user}"
    kept, copy = await execute(url, others), f"{url}.schema-{schema}.bak"
    async with engine_on(url, *keys) as engine:
        assert await traces(copy, user)
        await erase(engine, user)
        assert await engine.database.vacuumed()
        assert await traces(url, user) == []
    assert await execute(copy, "SELECT id FROM tables ORDER BY id") == kept != []
    assert await execute(copy, "PRAGMA foreign_key_check") == []
    assert await execute(copy, "SELECT * FROM alembic_version") == [(schema,)]


async def test_the_host_can_still_go_back_to_the_other_games(url, copy, tmp_path):
    shutil.copy(copy, partial := tmp_path / "games.db.schema-0002.bak.partial")
    async with engine_on(url) as engine:
        await erase(engine, BEN)
        assert await engine.database.vacuumed()
    assert (await traces(url, BEN, b"Ben"), partial.exists()) == ([], False)
    spare = f"sqlite+aiosqlite:///{tmp_path}/spare.db"
    assert await restore(copy, make_url(spare), Codec(), no_bar) == 1
    assert b"Dan's own" in await files_of(spare)


async def test_a_copy_that_is_in_use_is_cleared_once_it_is_free(url, copy):
    async with engine_on(url) as engine:
        with closing(sqlite3.connect(copy)) as other_program:
            other_program.execute("BEGIN EXCLUSIVE")
            await erase(engine, BEN)
            assert not await engine.database.vacuumed(0.2)
        assert await engine.database.vacuumed()
        assert await traces(url, BEN, b"Ben") == []


@pytest.mark.parametrize("restored_over", [False, True])
async def test_a_rebuild_that_failed_is_done_at_the_next_start(url, copy, monkeypatch, restored_over):
    def full_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(copies, "rebuild", full_disk)
        async with engine_on(url) as engine:
            await erase(engine, BEN)
            assert not await engine.database.vacuumed(0.1)
    if restored_over:
        await back_up(make_url(url), Codec(), backup := copy.with_name("backup.db"), no_bar)
        await execute(f"sqlite+aiosqlite:///{backup}", "DELETE FROM facts")
        await restore(backup, make_url(url), Codec(), no_bar, replace=True)
    size = copy.stat().st_size
    async with engine_on(url) as engine:
        assert await engine.database.vacuumed(0)
        assert await traces(url, BEN, b"Ben") == []
    assert copy.stat().st_size < size


async def test_a_damaged_copy_is_named_and_keeps_nothing_else_from_being_cleared(url, copy, caplog):
    damaged = copy.with_name("games.db.schema-0001.bak")
    damaged.write_bytes(b"Dear diary" * 1000)
    assert b"Cleo" in await files_of(url)
    async with engine_on(url) as engine:
        await erase(engine, CLEO)
    async with engine_on(url) as engine:
        assert not await engine.database.vacuumed(0.05)
        assert (b"Cleo" in await files_of(url), str(damaged) in caplog.text) == (False, True)
        damaged.unlink()
        assert await engine.database.vacuumed()
        assert await traces(url, CLEO) == []


async def test_play_goes_on_while_a_copy_is_rebuilt(url, copy, monkeypatch):
    began, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(copies, "rebuild", lambda *_: (began.set(), may_end.wait(5)))
    async with engine_on(url) as engine:
        await erase(engine, BEN)
        assert await asyncio.to_thread(began.wait, 5)
        await Game.start(engine, TWO_DICE, DAN)
        assert not await engine.database.vacuumed(0)
        may_end.set()
        assert await engine.database.vacuumed()
