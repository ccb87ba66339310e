import pytest

from bot.practice.guild import open_guild
from bot.practice.samples import WAYS_IN, enter
from bot.practice.script import Script


@pytest.fixture
async def guild():
    async with open_guild() as guild:
        yield guild


@pytest.fixture
async def ada(guild):
    return Script(guild, guild.players["Ada"], await enter(guild, WAYS_IN["afresh"]))
