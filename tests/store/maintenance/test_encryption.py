import asyncio

import pytest

from bot.store.codec import Codec, new_key
from bot.store.errors import StorageError, Unusable
from bot.store.maintenance import sealing
from tests.store.stored import (
    WRITTEN,
    a_reader,
    a_writer_in_another_database,
    engine_on,
    files_of,
    play_both_games,
    read_games,
)
from tests.support.story_rows import portrait

OLD, NEW = new_key(), new_key()


async def test_with_a_key_nothing_that_players_wrote_is_in_the_files(database_url):
    games = await play_both_games(database_url, OLD)
    assert WRITTEN.decode() in str(games)
    assert WRITTEN not in await files_of(database_url)


async def test_a_books_details_and_pictures_are_sealed_and_follow_a_new_key(database_url):
    games, plain = await play_both_games(database_url), (portrait("navy"), b"wrote-a-title", b"wrote-a-file")
    assert all(each.decode() in repr([games["pictures"], games["book_details"]]) for each in plain[1:])
    assert any(plain[0] in row for row in games["pictures"])
    for keys in ([OLD], [NEW, OLD], [NEW]):
        assert await read_games(database_url, *keys) == games
        files = await files_of(database_url)
        assert not any(each in files for each in plain)


async def test_a_key_added_later_seals_what_was_there(database_url):
    games = await play_both_games(database_url)
    assert WRITTEN in await files_of(database_url)
    async with engine_on(database_url, OLD):
        assert WRITTEN not in await files_of(database_url)
    assert await read_games(database_url, OLD) == games


@pytest.mark.parametrize("older_transaction", [a_writer_in_another_database, a_reader])
async def test_sealing_waits_for_a_transaction_that_keeps_plain_rows(postgres_url, caplog, older_transaction):
    games = await play_both_games(postgres_url)
    async with older_transaction(postgres_url):
        start = asyncio.create_task(read_games(postgres_url, OLD))
        while not start.done() and "older transaction" not in caplog.text:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert await start == games
    assert WRITTEN.decode() in str(games)
    assert WRITTEN not in await files_of(postgres_url)


async def test_sealing_names_a_transaction_that_does_not_end_and_carries_on_later(postgres_url, monkeypatch):
    games = await play_both_games(postgres_url)
    with monkeypatch.context() as patch:
        patch.setattr(sealing, "_TRANSACTION_TIMEOUT", 0)
        async with a_reader(postgres_url):
            with pytest.raises(StorageError, match="older transaction"):
                await read_games(postgres_url, OLD)
    assert await read_games(postgres_url, OLD) == games
    assert WRITTEN.decode() in str(games)
    assert WRITTEN not in await files_of(postgres_url)


async def test_processes_that_start_together_with_a_new_key_leave_nothing_plain(postgres_url):
    games = await play_both_games(postgres_url)
    assert await asyncio.gather(*(read_games(postgres_url, OLD) for _ in range(3))) == [games] * 3
    assert WRITTEN.decode() in str(games)
    assert WRITTEN not in await files_of(postgres_url)


async def test_a_missing_or_wrong_key_is_refused_and_a_rotated_one_is_not_needed(database_url):
    games = await play_both_games(database_url, OLD)
    for keys in ([], [NEW]):
        with pytest.raises(Unusable, match="Nothing was changed"):
            await read_games(database_url, *keys)
    assert await read_games(database_url, NEW, OLD) == games
    assert await read_games(database_url, NEW) == games


async def test_an_interrupted_rotation_asks_for_both_keys_and_carries_on(database_url, monkeypatch):
    games, reseal_table = await play_both_games(database_url, OLD), sealing._reseal_table

    async def one_table_then_fail(*arguments):
        await reseal_table(*arguments)
        raise OSError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(sealing, "_reseal_table", one_table_then_fail)
        with pytest.raises(StorageError, match="full"):
            await read_games(database_url, NEW, OLD)
    for key in (OLD, NEW):
        with pytest.raises(Unusable):
            await read_games(database_url, key)
    assert await read_games(database_url, NEW, OLD) == await read_games(database_url, NEW) == games


async def test_the_key_cannot_change_under_a_running_process(postgres_url):
    async with engine_on(postgres_url, OLD):
        with pytest.raises(Unusable, match="Stop them all"):
            await read_games(postgres_url, NEW, OLD)


def test_a_damaged_value_is_never_read_as_something_else():
    codec = Codec([OLD])
    sealed = codec.seal(b"shy")
    with pytest.raises(StorageError):
        codec.unseal(sealed[:-1] + bytes([sealed[-1] ^ 1]))
