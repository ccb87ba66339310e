import re
from pathlib import Path

import platformdirs
import pytest
from sqlalchemy import make_url

from bot.settings import Settings, load_settings
from bot.settings_sources import SettingsError
from bot.store.codec import new_key


@pytest.fixture(autouse=True)
def config(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "etc" / "config.toml"
    path.parent.mkdir()
    path.touch()
    monkeypatch.setenv("TABLESIDE_CONFIG", str(path))
    return path


def refusal(**flags):
    with pytest.raises(SettingsError) as error:
        load_settings(**flags)
    return str(error.value)


def test_a_flag_beats_a_variable_beats_dotenv_beats_the_config(config, monkeypatch):
    config.write_text("user_rate_limit = 1")
    assert load_settings().user_rate_limit == 1
    Path(".env").write_text("TABLESIDE_USER_RATE_LIMIT=2\nPOSTGRES_PASSWORD=another-programs")
    assert load_settings().user_rate_limit == 2
    monkeypatch.setenv("TABLESIDE_USER_RATE_LIMIT", "3")
    assert load_settings().user_rate_limit == 3
    assert load_settings(user_rate_limit="0").user_rate_limit == 0


@pytest.mark.parametrize(
    "written", [" a.b.c\r\n", '"a.b.c"', "Bot a.b.c", "'Bot a.b.c'", 'bot "a.b.c"', "“a.b.c”"]
)
def test_a_token_is_read_however_it_was_pasted(written, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", written)
    assert load_settings().token.get_secret_value() == "a.b.c"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_as_windows_saves_them(config, encoding):
    config.write_bytes('operator_contact = "Zoë"\r\nlog_level = "debug"\r\n'.encode(encoding))
    Path(".env").write_bytes("DISCORD_TOKEN=a.b.c\r\nTABLESIDE_METRICS_PORT=\r\n".encode(encoding))
    settings = load_settings()
    assert (settings.operator_contact, settings.log_level, settings.metrics_port) == ("Zoë", "DEBUG", None)
    assert settings.token.get_secret_value() == "a.b.c"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("postgres://u:p@db/games", "postgresql+asyncpg://u:p@db/games"),
        (
            "postgresql://u:p@ss@db:6/games?sslmode=require",
            "postgresql+asyncpg://u:p%40ss@db:6/games?ssl=require",
        ),
        ("sqlite:////srv/games.db", "sqlite+aiosqlite:////srv/games.db"),
        ("/srv/games.db", "sqlite+aiosqlite:////srv/games.db"),
    ],
)
def test_a_database_is_named_in_any_usual_way(written, meant):
    assert load_settings(database_url=written).database_url == meant


def test_a_relative_path_in_the_config_starts_from_its_folder(config):
    config.write_text('database_url = "100% games?.db"')
    assert make_url(load_settings().database_url).database == str(config.parent / "100% games?.db")


def test_a_misspelt_key_is_named_with_the_likely_one(config, monkeypatch):
    config.write_text('databse_url = "x"')
    assert re.match(r"databse_url in .*config.toml .* Did you mean database_url\?", refusal())
    Path(".env").write_text("DISCORD_TOKN=x")
    assert "Did you mean DISCORD_TOKEN?" in refusal()
    monkeypatch.setenv("TABLESIDE_SHARDS_COUNT", "2")
    assert "Did you mean TABLESIDE_SHARD_COUNT?" in refusal()


@pytest.mark.parametrize(
    "line",
    [
        "token = hunter2",
        'token = "hunter2 hunter2"',
        'database_url = "mysql://u:hunter2@db/x"',
        'database_url = "postgres://u:hunter2@db:port/x"',
        'database_url = "postgres:/u:hunter2@db/x"',
        'database_url = "u:hunter2@db/x"',
        'database_url = "~hunter2/x.db"',
        'database_url = "postgres://db/x?sslpassword=hunter2"',
        'encryption_keys = ["hunter2"]',
    ],
)
def test_a_refusal_never_repeats_a_secret(config, line):
    config.write_text(line)
    assert "hunter2" not in refusal()


def test_lists_are_read_with_commas_or_ranges():
    keys = [new_key(), new_key()]
    settings = load_settings(shard_count="8", shard_ids="0, 2-4", encryption_keys=", ".join(keys))
    assert (settings.shard_ids, settings.keys) == ((0, 2, 3, 4), keys)


def test_shards_must_fit_their_count():
    assert "needs shard_count" in refusal(shard_ids="0")
    assert "the last shard is 1" in refusal(shard_ids="2", shard_count=2)
    assert "0,1,2 or 0-2" in refusal(shard_ids="3-1", shard_count=4)


def test_the_example_config_gives_every_setting_a_valid_value(config):
    example = (Path(__file__).parent.parent / "config.example.toml").read_text()
    config.write_text(re.sub(r"(?m)^#(?=\w)", "", example))
    assert load_settings().model_fields_set == set(Settings.model_fields)


@pytest.mark.parametrize(
    "line",
    [
        'TABLESIDE_ENCRYPTION_KEYS="one","two"',
        'TABLESIDE_DATABASE_URL="games.db',
        'DISCORD_TOKEN=a.b.c\nDISCORD_TOKEN="d.e.f',
    ],
)
def test_a_line_of_ours_that_cannot_be_read_is_not_passed_over(line):
    Path(".env").write_text("Another program's notes\n")
    assert load_settings().log_level == "INFO"
    Path(".env").write_text(f"{line}\n")
    assert f"{line.partition('=')[0]} in .env cannot be read" in refusal()


def test_a_database_named_without_the_prefix_is_not_passed_over_unless_ours_is_set():
    Path(".env").write_text("DATABASE_URL=postgres://db/games")
    assert "Did you mean TABLESIDE_DATABASE_URL?" in refusal()
    assert load_settings(database_url="/srv/games.db").database_url.endswith("games.db")


def test_an_option_that_the_driver_lacks_is_named():
    assert "'sslrootcert'" in refusal(database_url="postgres://db/x?sslmode=verify-full&sslrootcert=ca.pem")


def test_dotenv_expands_variables(monkeypatch):
    monkeypatch.setenv("GAMES", "/srv")
    Path(".env").write_text("TABLESIDE_DATABASE_URL=${GAMES}/games.db")
    assert load_settings().database_url == "sqlite+aiosqlite:////srv/games.db"


@pytest.mark.parametrize(
    ("line", "contact"),
    [
        ("TABLESIDE_OPERATOR_CONTACT=a${no_such_variable}b$c", "a${no_such_variable}b$c"),
        ("TABLESIDE_OPERATOR_CONTACT='${PATH}'", "${PATH}"),
        ('TABLESIDE_OPERATOR_CONTACT="Ask\nabout DISCORD_TOKEN"', "Ask\nabout DISCORD_TOKEN"),
        ("TABLESIDE_OPERATOR_CONTACT\xa0=\xa0a\xa0b", "a\xa0b"),
    ],
)
def test_dotenv_otherwise_gives_a_value_as_it_was_written(line, contact):
    Path(".env").write_text(line, encoding="utf-8")
    assert load_settings().operator_contact == contact


@pytest.fixture
def here(tmp_path, monkeypatch):
    """The working folder's config.toml, with none named and an empty config folder."""
    monkeypatch.delenv("TABLESIDE_CONFIG")
    monkeypatch.setattr(platformdirs, "user_config_path", lambda *_: tmp_path / "etc")
    return tmp_path / "config.toml"


@pytest.mark.parametrize(
    "text",
    [
        'baseURL = "https://example.org/"\ntitle = "My site"',
        '[server]\nlog_level = "trace"\napi_url = "/v1"',
        'token = "another.bots.token"\nprefix = "!"',
        "title = {{ a template }}",
        "# We run Tableside too.\n[tableside]\nuser_rate_limit = 0",
    ],
)
def test_another_programs_config_in_the_working_folder_is_passed_over(here, config, text):
    here.write_text(text)
    config.write_text('token = "a.b.c"')
    for settings in (Settings(database_url="games.db"), load_settings()):
        assert (settings.token.get_secret_value(), settings.log_level) == ("a.b.c", "INFO")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('databse_url = "x"', "databse_url in"),
        ('token = "a.b.c"\nlog_levle = "info"', "Did you mean log_level?"),
        ("# Tableside's settings.\ncolour = 1", "colour in"),
        ("encryption_keys = []\ncolour = 1", "colour in"),
        ('database_url = "games.db"\ncolour = 1', "database_url there was not read"),
        ('[tableside]\ntoken = "a.b.c"', "token there was not read"),
        ("token = a.b.c", "cannot be read at line 1"),
    ],
)
def test_a_mistake_in_our_config_in_the_working_folder_is_still_named(here, text, named):
    here.write_text(text)
    assert named in refusal()


def test_a_config_copied_from_a_web_page_is_read(here):
    here.write_text('log_level\xa0=\xa0"debug"', encoding="utf-8")
    assert load_settings().log_level == "DEBUG"
