import pytest

from testkit.direct import ADA, BEN, Game, running
from testkit.wander import GAMES
from tests.support import tally


@pytest.fixture
def games():
    return [tally.RULES, *GAMES.values()]


@pytest.fixture
async def engine(database_url, games):
    async with running(database_url, *games) as engine:
        yield engine


@pytest.fixture
async def other_process(engine, database_url, games):
    async with running(database_url, *games) as engine:
        yield engine


@pytest.fixture
async def game(engine):
    return await Game.start(engine, tally.RULES, ADA, BEN)
