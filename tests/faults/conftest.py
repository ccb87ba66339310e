import pytest

from bot.app import FEATURES, Tableside
from tests.faults.room import Room


@pytest.fixture
async def bot(standin, settings):
    return await standin.attach(Tableside(settings, FEATURES))


@pytest.fixture
async def room(standin, bot):
    return Room(standin, bot.services.engine)
