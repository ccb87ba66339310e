import re
from pathlib import Path

import platformdirs
import pytest
from click.testing import CliRunner
from sqlalchemy import make_url

from bot.cli import main
from bot.settings import Settings, files_not_read, load_settings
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
def test_another_programs_config_in_the_working_folder_stops_the_start_until_ours_is_named(
    here, config, text, monkeypatch
):
    here.write_text(text)
    config.write_text('token = "a.b.c"')
    assert re.search(rf"(?s){re.escape(str(here))}.*--config or TABLESIDE_CONFIG", refusal())
    with pytest.raises(SettingsError, match="TABLESIDE_CONFIG"):
        Settings(database_url="games.db")
    assert CliRunner().invoke(main, ["init"], input="d.e.f\n").exit_code == 78
    assert here.read_text() == text

    monkeypatch.setenv("TABLESIDE_CONFIG", str(config))
    for settings in (Settings(database_url="games.db"), load_settings()):
        assert (settings.token.get_secret_value(), settings.log_level) == ("a.b.c", "INFO")
    assert files_not_read() == [f"{here} was not read: the config file is {config}."]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('databse_url = "x"', "databse_url in"),
        ('token = "a.b.c"\nlog_levle = "info"', "Did you mean log_level?"),
        ("# Tableside's settings.\ncolour = 1", "colour in"),
        ("encryption_keys = []\ncolour = 1", "colour in"),
        ('database_url = "games.db"\ncolour = 1', "colour in"),
        ('[tableside]\ntoken = "a.b.c"', "tableside in"),
        ("token = a.b.c", "cannot be read at line 1"),
        ('log_level\xa0=\xa0"debug"', "plain spaces"),
        ('log_level = "trace"', "config.toml."),
    ],
)
def test_a_mistake_in_our_config_in_the_working_folder_is_still_named(here, text, named):
    here.write_text(text, encoding="utf-8")
    assert named in refusal()


def test_a_config_that_the_working_folders_hides_is_named(here, config):
    assert files_not_read() == []
    here.touch()
    assert files_not_read() == [f"{config} was not read: the config file is {here}."]


def test_a_folder_in_place_of_the_config_stops_the_start(here):
    """Docker makes one when it is asked to mount a file that does not exist."""
    here.mkdir()
    assert refusal() == f"There is no config file at {here}."


def test_a_folder_named_dotenv_is_only_noted():
    """It is a common name for a virtual environment."""
    Path(".env").mkdir()
    assert load_settings().log_level == "INFO"
    assert ".env was not read: it is not a file." in files_not_read()


@pytest.mark.parametrize("file", [".env", "etc/config.toml"])
def test_a_file_in_another_encoding_is_named(file):
    Path(file).write_bytes("# Zoë's\n".encode("cp1252"))
    assert f"{Path(file).name} is not UTF-8 text" in refusal()


def test_a_line_with_a_colon_for_its_equals_sign_is_refused_without_its_secret():
    Path(".env").write_text("TABLESIDE_DATABASE_URL:postgres://u:hunter2@db/x?sslmode=require")
    assert refusal().startswith("TABLESIDE_DATABASE_URL in .env cannot be read.")
    assert "hunter2" not in refusal().lower()


@pytest.mark.parametrize("empty", ["", " ", '""'])
def test_an_empty_variable_leaves_the_setting_to_the_next_source(config, monkeypatch, empty):
    config.write_text("user_rate_limit = 1")
    monkeypatch.setenv("TABLESIDE_USER_RATE_LIMIT", empty)
    assert load_settings().user_rate_limit == 1


def test_variables_give_lists_and_the_token_under_either_name(monkeypatch):
    keys = [new_key(), new_key()]
    Path(".env").write_text(f"TABLESIDE_TOKEN=a.b.c\nTABLESIDE_ENCRYPTION_KEYS={','.join(keys)}")
    monkeypatch.setenv("DISCORD_TOKEN", "d.e.f")
    assert (load_settings().token.get_secret_value(), load_settings().keys) == ("d.e.f", keys)
    monkeypatch.setenv("TABLESIDE_TOKEN", "g.h.i")
    assert load_settings().token.get_secret_value() == "g.h.i"


def test_the_variables_that_kubernetes_sets_are_not_taken_for_settings(monkeypatch):
    for name in ("PORT", "SERVICE_HOST", "DB_SERVICE_PORT", "PORT_9464_TCP_ADDR"):
        monkeypatch.setenv(f"TABLESIDE_{name}", "1")
    assert load_settings().model_fields_set == set()


def test_a_program_may_name_a_folder_of_secrets(tmp_path):
    (tmp_path / "tableside_token").write_text("a.b.c\n")
    assert Settings(_secrets_dir=tmp_path).token.get_secret_value() == "a.b.c"
