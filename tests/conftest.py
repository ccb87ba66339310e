import logging

import pytest
import simcord
from hypothesis import settings as hypothesis_settings

from bot.app import FEATURES, Tableside
from bot.settings import Settings
from tests.support.club import Club

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_errors_logged(caplog, request):
    """The library and the router only log some failures, so an ERROR fails the test."""
    yield
    if not request.node.get_closest_marker("logs_errors"):
        errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
        assert not errors, logging.Formatter().format(errors[0])


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path / 'tableside.db'}"


@pytest.fixture
def settings(database_url):
    return Settings(database_url=database_url, user_rate_limit=0)


@pytest.fixture
def features():
    return FEATURES


@pytest.fixture
async def env(settings, features):
    env = simcord.Env(Tableside(settings, features), settle_timeout=30)
    await env.start()
    yield env
    await env.shutdown()
    await env.bot.services.engine.database.close()
    env.raise_errors()


@pytest.fixture
async def club(env, settings, features):
    club = Club(env, settings, features)
    await env.settle()
    return club
