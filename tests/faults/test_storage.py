"""SQLite stalls, or cannot write."""

import asyncio
import resource
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import make_url

from bot.cogs.table.data import privacy
from bot.store import vacuum
from bot.ui.outgoing.channel import Channel
from testkit.databases import bytes_on_disk
from tests.faults.room import Room, engine_on


async def test_in_a_five_second_stall_all_are_acknowledged_and_each_move_is_made_once(
    standin, room, database_url
):
    rooms = [Room(standin, room.engine, room.channel.guild.channel()) for _ in range(20)]
    await asyncio.gather(*(each.romance() for each in rooms))
    await room.in_round([room.ben, room.cleo])
    form = await room.cleo.press("Force")

    with closing(sqlite3.connect(make_url(database_url).database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        stall = asyncio.create_task(asyncio.sleep(5))
        acts = [room.ben.slash("act", type="force"), form.fill(intent="Charge")]
        taps = [[each.ada.press("Roll Attraction") for _ in range(2)] for each in rooms]
        await asyncio.sleep(0.5)
        late_form = room.ada.slash("character create")
        everything = [*acts, late_form, *(tap for pair in taps for tap in pair)]
        assert all(await asyncio.gather(*(exchange.answered() for exchange in everything)))
        await stall
    await standin.settle()

    assert not any("busy" in exchange for exchange in everything)
    assert [await each.made(*pair) for each, pair in zip(rooms, taps, strict=True)] == [1] * len(rooms)
    assert (await room.made(*acts), len(room.saying("** · Force"))) == (2, 2)
    assert (await room.ada.press("Open form")).modal
    await room.assert_newest_is_shown()
    await rooms[0].assert_newest_is_shown()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits a running process")
async def test_when_the_disk_takes_nothing_the_text_is_kept_and_play_resumes_without_a_restart(
    standin, database_url
):
    async with engine_on(database_url) as engine:
        room = Room(standin, engine)
        await room.seat_party([room.ben])
    process = await standin.run_bot(database_url)
    await room.ada.slash("round start")
    form = await room.ben.press("Force")

    usual = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    refused = await form.fill(intent="Swing from the chandelier")
    assert "nothing was changed" in refused.private
    assert "Swing from the chandelier" in refused.private
    assert "nothing was changed" in (await room.cleo.slash("roll")).private
    shown = await room.ada.slash("table show")
    assert ("waiting for Sir Ben" in shown.public, shown.private) == (True, "")

    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)
    await (await room.ben.press("Edit again")).fill()
    assert len(room.saying("Swing from the chandelier")) == 1
    assert "waiting for the Narrator" in room.panel.content


async def test_a_full_database_changes_nothing_until_there_is_room(room):
    await room.seat_party([room.ben])

    async def allow_pages(count):
        async with room.engine.database.transaction() as connection:
            await connection.exec_driver_sql(f"PRAGMA max_page_count={count}")

    await allow_pages(1)
    acts = []
    while not (acts and acts[-1].private):
        acts.append(await room.ben.slash("act", type="force"))
        assert len(acts) < 50
    assert "nothing was changed" in acts[-1].private
    assert await room.made(*acts) == len(acts) - 1
    await allow_pages(10**6)
    assert await room.made(await room.ben.slash("act", type="force")) == 1


async def test_a_deletion_during_a_backup_holds_nobody_up_and_promises_only_what_is_true(
    room, database_url, monkeypatch
):
    monkeypatch.setattr(privacy, "VACUUM_TIMEOUT", 0.05)
    monkeypatch.setattr(vacuum, "RETRY_AFTER", 0.02)
    await room.in_round([room.ben, room.cleo])
    await room.cleo.slash("privacy")
    await room.cleo.press("Delete my data")
    file = Path(make_url(database_url).database)
    assert "Cleo" in room.panel.text
    assert b"Cleo" in bytes_on_disk(database_url)
    with closing(sqlite3.connect(file)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM log").fetchall()
        done = await room.cleo.press("Delete it all")
        assert ("Traces stay" in done, "nothing about you" in done) == (True, False)
        assert "Cleo" not in room.panel.text
        assert await room.made(await room.ben.slash("act", type="force")) == 1
    assert await room.engine.database.vacuumed()
    assert b"Cleo" not in bytes_on_disk(database_url)


async def test_a_panel_that_discord_would_not_redraw_after_a_deletion_is_redrawn_later(bot, room):
    await room.romance()
    await room.ben.slash("privacy")
    await room.ben.press("Delete my data")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Channel, "edit", AsyncMock(side_effect=ConnectionResetError))
        assert "may still show" in await room.ben.press("Delete it all")
    panel = room.panel
    await bot.get_cog("Retention").tick()
    assert panel.text == "This game was erased at a player's request."


async def test_a_panel_that_the_bot_may_not_edit_is_named_and_not_tried_for_ever(standin, bot, room):
    await room.in_round([room.ben, room.cleo])
    await room.cleo.slash("privacy")
    await room.cleo.press("Delete my data")
    refusing = standin.fail("PATCH /channels", 50001)
    assert f"panel in <#{room.channel.id}>" in await room.cleo.press("Delete it all")
    refusing.lift()
    await bot.get_cog("Retention").tick()
    assert "Cleo" in room.panel.text
    await room.ada.slash("table show")
    assert "Cleo" not in room.panel.text
