import gc
import logging
import os
import random
import shutil

import pytest
import simcord
from hypothesis import settings as hypothesis_settings

from bot.app import FEATURES, Tableside
from bot.engine import dice
from bot.settings import Settings
from testkit.databases import POSTGRES, migrated_file, postgres_database
from testkit.dice import SeededSecrets
from testkit.standin import StandIn
from tests.support import openapi
from tests.support.club import Club
from tests.support.sizes import assert_within_limits, sent_to_simcord, sent_to_standin

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

_ON_EMPTY_DATABASES = ("tests/store/", "tests/cli/", "tests/released/")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a process or a socket."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Looking through all that has been imported for garbage would take a tenth of the run."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_generate_tests(metafunc):
    """With a server at hand, the store's and the engine's tests run on both databases."""
    on_both = metafunc.definition.nodeid.startswith(("tests/store/", "tests/engine/"))
    # simcord's clock cannot wait for a socket.
    if (
        POSTGRES
        and on_both
        and "database_url" in metafunc.fixturenames
        and "env" not in metafunc.fixturenames
    ):
        metafunc.parametrize("database_url", ["sqlite", "postgres"], indirect=True)


@pytest.fixture(autouse=True, scope="session")
def no_settings_of_the_developers(tmp_path_factory):
    empty = tmp_path_factory.mktemp("home")
    (empty / "empty.toml").touch()
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("TABLESIDE_", "DISCORD_"))]:
            patch.delenv(name)
        patch.setenv("TABLESIDE_CONFIG", str(empty / "empty.toml"))
        patch.chdir(empty)
        yield


@pytest.fixture(autouse=True)
def no_errors_logged(caplog, request):
    """The library and the router only log some failures, so an ERROR fails the test."""
    yield
    if not request.node.get_closest_marker("logs_errors"):
        errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
        assert not errors, logging.Formatter().format(errors[0])


@pytest.fixture(autouse=True)
def seeded_tables(monkeypatch):
    """A table made in this process gets the same dice in every run."""
    monkeypatch.setattr(dice, "secrets", SeededSecrets(random.Random(0)))


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    return migrated_file(tmp_path_factory.mktemp("migrated") / "tableside.db")


@pytest.fixture
def database_url(request, tmp_path, migrated):
    """Most tests start from a copy of one migrated file, which saves each of them the migrations."""
    if getattr(request, "param", None) == "postgres":
        return request.getfixturevalue("postgres_url")
    file = tmp_path / "tableside.db"
    if not request.node.nodeid.startswith(_ON_EMPTY_DATABASES):
        shutil.copy(migrated, file)
    return f"sqlite+aiosqlite:///{file}"


@pytest.fixture
def postgres_url():
    with postgres_database() as url:
        yield url


@pytest.fixture
async def standin(tmp_path):
    async with StandIn(tmp_path) as standin:
        yield standin
    assert not standin.unknown, "the stand-in has no such route"
    assert_within_limits(sent_to_standin(standin))


@pytest.fixture
def settings(database_url):
    return Settings(database_url=database_url, user_rate_limit=0)


@pytest.fixture
def features():
    return FEATURES


@pytest.fixture
async def simulator(settings, features):
    env = simcord.Env(Tableside(settings, features), settle_timeout=30)
    await env.start()
    yield env
    await env.shutdown()
    await env.bot.services.engine.database.close()


@pytest.fixture
def env(simulator):
    """Not async: after such a fixture fails, simcord's patches would stay on for later tests."""
    yield (env := simulator)
    assert_within_limits(sent_to_simcord(env))
    env.raise_errors()


@pytest.fixture
async def club(env, settings, features):
    club = Club(env, settings, features)
    await env.settle()
    return club


@pytest.fixture(params=["unchecked", pytest.param("against Discord's schema", marks=openapi.needs_spec)])
def checked_by_openapi(request, env):
    """Runs a test a second time, holding all that it sends to Discord's own schema."""
    yield
    if request.param != "unchecked":
        openapi.assert_valid(sent_to_simcord(env))
