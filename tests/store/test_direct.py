import pytest

from bot.store.errors import Conflict
from bot.store.schema import departed_guilds
from tests.support.databases import execute
from tests.support.direct import running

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
