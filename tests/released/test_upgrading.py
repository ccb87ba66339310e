"""A database as release 1.0.0 left it goes through the migrations, on either server, sealed or not."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from sqlalchemy import make_url

from bot.engine import moves
from bot.engine.formats import log_row, table_row
from bot.engine.table import Actor
from bot.store.codec import Codec
from bot.store.connect import atomic, maintenance
from bot.store.maintenance import migrate
from bot.store.maintenance.backup import restore
from bot.store.maintenance.rows import stored_tables
from bot.store.url import sqlite_url
from testkit.databases import execute
from tests.released.holding import holds
from tests.store.stored import engine_on, files_of, no_bar

RELEASED = Path(__file__).parent / "1.0.0" / "tableside.sqlite"
KEY = bytes(range(32))
FINGERPRINT = hashlib.sha256(b"tableside key" + KEY).hexdigest()[:8]

pytestmark = pytest.mark.parametrize("database_url", ["sqlite", "postgres"], indirect=True)


def sealed(value):
    """Written out here, so that a change to the codec cannot change what 1.0.0 is taken to have stored."""
    if not isinstance(value, bytes):
        return value
    header, nonce = b"\xffT1" + FINGERPRINT.encode(), hashlib.sha256(value).digest()[:12]
    return header + nonce + AESGCM(KEY).encrypt(nonce, value, header)


@pytest.fixture
async def stored(tmp_path_factory):
    """The release's rows, by the name of their table."""
    copy = Path(shutil.copy(RELEASED, tmp_path_factory.mktemp("released")))
    async with maintenance(sqlite_url(copy)) as source:
        tables = await stored_tables(source)
        return {t.name: [dict(row) for row in (await source.execute(t.select())).mappings()] for t in tables}


async def write_as_released(url, stored, keys):
    async with maintenance(url) as target:
        await migrate.migrate(target, "0001")
        async with atomic(target):
            for table in await stored_tables(target):
                rows = stored[table.name]
                if keys:
                    rows = [{name: sealed(value) for name, value in row.items()} for row in rows]
                if keys and table.name == "facts":
                    rows.append(dict(zip(rows[0], ("sealed_with", FINGERPRINT), strict=True)))
                if rows:
                    await target.execute(table.insert(), rows)


async def assert_whole_and_playable(url, stored, keys):
    async with engine_on(url, *keys) as engine:
        for name, rows in stored.items():
            assert name == "facts" or await execute(url, f"SELECT count(*) FROM {name}") == [(len(rows),)]
        for was in stored["tables"]:
            table = await engine.load(was["id"])
            row = table_row(table)
            assert holds(json.loads(row.body), json.loads(was["body"]))
            assert holds(json.loads(row.state), json.loads(was["state"]))
            logged = sorted((r["version"], r["body"]) for r in stored["log"] if r["table_id"] == table.id)
            entries = [json.loads(log_row(table, entry).body) for entry in await engine.log(table)]
            assert holds(entries, [json.loads(body) for _, body in logged])
        table = await engine.load(min(was["id"] for was in stored["tables"]))
        player = Actor(min(table.users), "Ada", table.channel_id, table.updated_at)
        await engine.play(table.id, player, moves.AddLimits(("Wasps",)))
        assert (await engine.load(table.id)).body.limits[-1].text == "Wasps"
    assert await execute(url, "SELECT * FROM alembic_version") == [(migrate.newest(),)]
    assert not keys or b"The Salt Road" not in await files_of(url)


@pytest.mark.parametrize("keys", [(), (KEY.hex(),)], ids=["plain", "sealed"])
async def test_a_released_database_is_migrated_whole(database_url, stored, keys):
    await write_as_released(make_url(database_url), stored, keys)
    await assert_whole_and_playable(database_url, stored, keys)


async def test_a_released_backup_is_restored_whole_and_left_as_it_was(database_url, stored, tmp_path):
    backup, keys = tmp_path / "backup.db", (KEY.hex(),)
    await write_as_released(sqlite_url(backup), stored, keys)
    await restore(backup, make_url(database_url), Codec(keys), no_bar)
    await assert_whole_and_playable(database_url, stored, keys)
    assert await execute(str(sqlite_url(backup)), "SELECT * FROM alembic_version") == [("0001",)]
