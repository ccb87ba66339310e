import pytest

from bot.app import FEATURES
from tests.support import tally
from tests.support.direct import ADA, BEN, Game, running


@pytest.fixture
def games():
    return [tally.RULES, *(feature.presenter.rules for feature in FEATURES if feature.presenter)]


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
