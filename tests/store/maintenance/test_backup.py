import asyncio
import random

import pytest
from sqlalchemy import make_url

from bot.store.codec import Codec, new_key
from bot.store.connect import maintenance
from bot.store.errors import Unusable
from bot.store.maintenance import rows
from bot.store.maintenance.backup import back_up, restore
from bot.store.queries.story.pictures import BookPicture
from bot.store.story_schema import pictures
from testkit.databases import execute
from testkit.wander import GAMES, Wanderer
from tests.store.stored import WRITTEN, as_restored, engine_on, no_bar, play_both_games, read_games


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(rows, "_BATCH", 7)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.db"


def sqlite_at(path):
    return f"sqlite+aiosqlite:///{path}"


async def move(source, file, target, *keys, replace=False):
    await back_up(make_url(source), Codec(keys), file, no_bar)
    return await restore(file, make_url(target), Codec(keys), no_bar, replace=replace)


async def test_games_go_from_sqlite_to_postgres_and_back_unchanged(tmp_path, postgres_url):
    first, last = sqlite_at(tmp_path / "first.db"), sqlite_at(tmp_path / "last.db")
    games = await play_both_games(first)
    assert await move(first, tmp_path / "there.db", postgres_url) == 2
    assert await read_games(postgres_url) == as_restored(games)
    await move(postgres_url, tmp_path / "back.db", last)
    assert await read_games(last) == as_restored(games)


async def test_a_backup_made_during_play_holds_one_moment(database_url, file):
    async with engine_on(database_url) as engine:
        wanderer = await Wanderer.start(engine, GAMES[min(GAMES)], random.Random(2))
        await wanderer.wander(10)
        backing_up = asyncio.create_task(back_up(make_url(database_url), Codec(), file, no_bar))
        while not backing_up.done():
            await wanderer.step()
        await backing_up
    [(version, logged)] = await execute(
        sqlite_at(file), "SELECT version, (SELECT max(version) FROM log) FROM tables"
    )
    assert version == logged > 10


async def test_with_a_key_a_backup_is_sealed_and_needs_it(database_url, file, tmp_path):
    games, key, target = await play_both_games(database_url), new_key(), sqlite_at(tmp_path / "new.db")
    await move(database_url, file, target, key)
    assert WRITTEN.decode() in str(games)
    assert WRITTEN not in file.read_bytes()
    assert await read_games(target, key) == as_restored(games)
    with pytest.raises(Unusable, match="encryption_keys is not set"):
        await restore(file, make_url(database_url), Codec(), no_bar, replace=True)


async def test_games_are_replaced_only_on_request(database_url, file, tmp_path):
    source = sqlite_at(tmp_path / "source.db")
    backed_up, present = await play_both_games(source), await play_both_games(database_url)
    with pytest.raises(Unusable, match="--replace"):
        await move(source, file, database_url)
    assert await read_games(database_url) == present
    await restore(file, make_url(database_url), Codec(), no_bar, replace=True)
    assert await read_games(database_url) == as_restored(backed_up)


async def test_a_file_that_is_not_a_whole_backup_changes_nothing(database_url, file):
    games = await play_both_games(database_url)
    await back_up(make_url(database_url), Codec(), file, no_bar)
    for content in (file.read_bytes()[:-9000], b"", b"Dear diary" * 100):
        file.write_bytes(content)
        with pytest.raises(Unusable, match="not a whole Tableside backup"):
            await restore(file, make_url(database_url), Codec(), no_bar, replace=True)
    assert await read_games(database_url) == games


async def test_pictures_are_read_a_few_at_a_time(database_url, monkeypatch):
    monkeypatch.setattr(rows, "_BATCH", 500)
    async with engine_on(database_url) as engine:
        game = (await Wanderer.start(engine, GAMES[min(GAMES)], random.Random(2))).game
        await engine.archive.pictures.save(game.id, [BookPicture(n, n, 1, "", b"x") for n in range(20)])
    async with maintenance(make_url(database_url)) as database:
        assert [len(batch) async for batch in rows.batches(database, pictures)] == [8, 8, 4]
