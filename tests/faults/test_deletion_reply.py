"""The reply to a deletion claims only what is true."""

import pytest

from bot.cogs.table.data import privacy
from tests.store.stored import files_of


async def delete(player):
    await player.slash("privacy")
    await player.press("Delete my data")
    return await player.press("Delete it all")


async def test_nothing_is_promised_while_a_copy_cannot_be_cleared(room, tmp_path, monkeypatch):
    monkeypatch.setattr(privacy, "VACUUM_TIMEOUT", 0.05)
    (tmp_path / "tableside.db.schema-0002.bak").write_bytes(b"Ben's diary" * 1000)
    done = await delete(room.ben)
    assert ("Traces stay" in done, "nothing about you" in done) == (True, False)


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_on_postgres_the_files_are_cleared_and_the_write_ahead_log_is_named(
    room, database_url, monkeypatch
):
    monkeypatch.setattr(privacy, "VACUUM_TIMEOUT", 20)  # Other tests' transactions delay a rewrite.
    await room.romance()
    assert str(room.ben.id).encode() in await files_of(database_url)
    done = await delete(room.ben)
    assert ("I hold nothing about you now" in done, "write-ahead log" in done) == (True, True)
    assert str(room.ben.id).encode() not in await files_of(database_url)
