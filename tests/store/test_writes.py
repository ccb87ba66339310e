import asyncio

import pytest

from bot.games.protocol import Refusal
from bot.store.errors import Conflict
from bot.store.schema import departed_guilds
from testkit.databases import execute
from testkit.direct import ADA, BEN, Game, running
from tests.support import tally

DEPART = departed_guilds.insert()


def departure(guild_id):
    return DEPART, {"guild_id": guild_id, "removed_at": 0}


async def test_writes_go_on_after_the_pool_has_replaced_its_connection(database_url):
    async with running(database_url) as engine:
        await engine.database.write([departure(1)])
        async with engine.database.transaction() as connection:
            await connection.rollback()
            await connection.invalidate()
        await engine.database.write([departure(2)])
    assert len(await execute(database_url, "SELECT * FROM departed_guilds")) == 2


async def test_a_write_that_fails_half_way_leaves_nothing_for_the_next_to_commit(database_url):
    async with running(database_url) as engine:
        with pytest.raises(Conflict):
            await engine.database.write([departure(1), departure(1)])
        await engine.database.write([departure(2)])
    assert await execute(database_url, "SELECT guild_id FROM departed_guilds") == [(2,)]


async def test_a_write_that_is_cancelled_in_the_queue_is_never_committed(database_url):
    async with running(database_url) as engine:
        first, cancelled = (asyncio.create_task(engine.database.write([departure(n)])) for n in (1, 2))
        await asyncio.sleep(0)
        cancelled.cancel()
        await first
        await engine.database.write([departure(3)])
    assert await execute(database_url, "SELECT guild_id FROM departed_guilds ORDER BY 1") == [(1,), (3,)]


async def test_a_move_that_is_committed_together_with_a_panels_id_keeps_its_state(database_url):
    async with running(database_url, tally.RULES) as engine:
        one, other = [await Game.start(engine, tally.RULES, ADA, BEN) for _ in range(2)]
        await other.play(ADA, tally.Throw())
        await asyncio.gather(
            engine.database.write([departure(1)]),
            engine.set_panel(one.id, 5),
            other.play(ADA, tally.Write("Onward")),
        )
        engine.forget_cached(other.id)
        assert ((await one.table()).panel_id, (await other.table()).state.motto) == (5, "Onward")


async def test_a_row_in_a_newer_format_is_refused_untouched(database_url):
    async with running(database_url, tally.RULES) as engine:
        game = await Game.start(engine, tally.RULES, ADA, BEN)
        await execute(database_url, "UPDATE tables SET format = 99")
        before = await execute(database_url, "SELECT * FROM tables")
        with pytest.raises(Refusal, match="newer Tableside"):
            await game.play(ADA, tally.Throw())
    assert await execute(database_url, "SELECT * FROM tables") == before
