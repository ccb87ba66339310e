import asyncio
import gzip
import json

import pytest
from sqlalchemy import func, select

from bot.engine.erasure import erase_account
from bot.engine.export.quota import QUOTAS
from bot.engine.export.unpacking import MIB, BadFile, TooLargeToImport
from bot.store.queries.deleting import IMPORTING, delete_leftovers, delete_table
from bot.store.schema import DAY, imports, log, tables
from bot.store.story_schema import passages
from testkit.direct import ADA, BEN, CLEO
from testkit.exports import import_of, numbered_up_to, swelling_to

FILE = swelling_to(1)


@pytest.fixture(autouse=True)
def room_for_one_a_user_and_two_a_server(monkeypatch):
    monkeypatch.setitem(QUOTAS, "user", 3 * MIB // 2)
    monkeypatch.setitem(QUOTAS, "server", 5 * MIB // 2)


async def total(engine, column):
    return (await engine.database.read(select(func.coalesce(func.sum(column), 0))))[0][0]


async def stored(engine):
    return sum([await total(engine, func.length(part.c.body)) for part in (log, passages)])


async def test_a_user_has_one_quota_everywhere_which_outlasts_a_restart_but_not_a_day(engine, other_process):
    game = await import_of(engine, FILE)
    before = await stored(engine)
    for guild_id in (7, 8, None):
        with pytest.raises(TooLargeToImport, match="one person may import in 24 hours"):
            await import_of(other_process, FILE, guild_id=guild_id, now=game.now + DAY - 1)
    assert (await stored(engine), len(await engine.database.read(select(tables)))) == (before, 1)
    await import_of(engine, numbered_up_to(2))
    await import_of(engine, FILE, now=game.now + DAY)


async def test_a_servers_members_share_its_quota(engine):
    for user in (ADA, BEN):
        await import_of(engine, FILE, user)
    with pytest.raises(TooLargeToImport, match="take this server over"):
        await import_of(engine, FILE, CLEO)
    await import_of(engine, FILE, CLEO, guild_id=8)


async def test_neither_deleting_the_game_nor_an_erasure_wins_the_quota_back(engine):
    game = await import_of(engine, FILE, guild_id=None)
    await erase_account(engine, game.actor(ADA))
    await delete_table(engine.database, game.id)
    with pytest.raises(TooLargeToImport):
        await import_of(engine, FILE, guild_id=None)
    [row] = await engine.database.read(select(imports))
    assert ADA not in row
    await delete_leftovers(engine.database, game.now + DAY)
    assert await engine.database.read(select(imports)) == []


async def test_of_simultaneous_imports_as_many_succeed_as_fit(engine):
    results = await asyncio.gather(*(import_of(engine, FILE) for _ in range(3)), return_exceptions=True)
    assert sorted(type(each).__name__ for each in results) == ["Game", *["TooLargeToImport"] * 2]


async def test_an_import_that_fails_or_is_cut_short_uses_no_quota(engine):
    broken = json.loads(gzip.decompress(FILE))
    broken["log"][-1]["version"] = 1
    with pytest.raises(BadFile, match="versions should rise"):
        await import_of(engine, broken)
    game = await import_of(engine, FILE)
    await engine.database.write([(tables.update().values(status=IMPORTING, channel_id=0), {})])
    await delete_leftovers(engine.database, game.now + DAY // 2)
    await import_of(engine, FILE)


async def test_a_file_that_cannot_fit_is_refused_before_its_moves_are_stored(engine, monkeypatch):
    monkeypatch.delattr(type(engine.store), "append")
    with pytest.raises(TooLargeToImport):
        await import_of(engine, swelling_to(2))


@pytest.mark.parametrize("version", [2, 3])
async def test_what_counts_is_what_is_stored_and_not_the_files_length(engine, version):
    data = json.loads(numbered_up_to(2)) | {"version": version}
    scene = {"kind": "scene_opened", "number": 1, "opening": "Rain." * (version < 3)}
    data["log"][1]["events"] = [scene] * 300
    await import_of(engine, json.dumps(data).encode() + b" " * MIB)
    assert await stored(engine) < await total(engine, imports.c.size) < 2 * await stored(engine)


async def test_a_file_that_grows_as_it_is_stored_is_stopped(engine):
    data = json.loads(numbered_up_to(2)) | {"version": 2}
    data["log"][1]["events"] = [{"kind": "scene_opened", "number": 1, "opening": "Rain."}] * 4000
    assert len(json.dumps(data)) < MIB // 4
    with pytest.raises(TooLargeToImport):
        await import_of(engine, data)
    assert await stored(engine) == await total(engine, imports.c.size) == 0
