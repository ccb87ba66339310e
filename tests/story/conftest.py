import pytest

from bot.engine.story.gathering import activity, gatherer
from tests.story.venue import Venue


@pytest.fixture
async def venue(standin, settings, monkeypatch):
    monkeypatch.setattr(activity, "SETTLES_IN", 0)
    monkeypatch.setattr(gatherer, "_PURGE_INTERVAL", 0)
    return await Venue(standin, settings).start()


@pytest.fixture
async def adventure(venue):
    await venue.begin_adventure()
    return venue


@pytest.fixture
async def romance(venue):
    await venue.begin_romance()
    return venue
