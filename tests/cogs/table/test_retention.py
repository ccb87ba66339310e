import pytest

from bot.store.queries.people import PeopleStore
from bot.store.schema import DAY


@pytest.fixture
def purge(club):
    """Runs the hourly purge as it would run some days from now."""
    return lambda days: club.bot.get_cog("Retention").purge(int(club.env.now().timestamp()) + days * DAY)


async def test_a_servers_games_go_thirty_days_after_the_bot_is_removed(club, romance, purge):
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await purge(29)
    assert await club.table()
    await purge(30)
    assert await club.table() is None


async def test_a_removal_while_the_bot_was_off_is_noticed_at_the_next_start(club, romance, purge):
    del club.env.backend.guilds[club.guild.id]
    await club.restart()
    await purge(30)
    assert await club.table() is None


async def test_an_outage_is_not_a_removal(club, romance, purge):
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.env.settle()
    assert club.bot.get_guild(club.guild.id).unavailable
    for days in (0, 31):
        await purge(days)
    assert await club.table()


async def test_adding_the_bot_again_stops_the_count(club, romance, purge):
    await club.bot.get_cog("Retention").on_guild_remove(club.guild)
    await purge(31)
    assert await club.table()


async def test_a_process_leaves_other_shards_servers_alone(club, romance, purge):
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    club.bot.shard_count, club.bot.shard_id = 2, 1 - (club.guild.id >> 22) % 2
    await purge(31)
    assert await club.table()


async def test_free_rolls_go_after_ninety_days(club, purge):
    await club.ada.slash("roll")
    kept = []
    for days in (89, 90):
        await purge(days)
        kept.append(len([roll async for roll in PeopleStore(club.engine.database).free_rolls(club.ada.id)]))
    assert kept == [1, 0]
