"""pydantic-settings' sources, made to refuse what they would pass over: a misspelt name or a broken line."""

import difflib
import io
import os
import re
import tomllib
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs
import webencodings
from dotenv.parser import parse_stream
from pydantic_settings import BaseSettings, DotEnvSettingsSource, EnvSettingsSource, TomlConfigSettingsSource

from bot.store.url import database_url

PREFIX = "TABLESIDE_"
DOTENV = Path(".env")

_OUR_NAME = re.compile(rf"(?i){PREFIX}[a-z_]+|DISCORD_TOKEN")
# Kubernetes sets all but the first for any service that is named tableside.
_NOT_SETTINGS = re.compile(r"(?=\w++\Z)TABLESIDE_(CONFIG|PORT|(\w+_)?(SERVICE_(HOST|PORT\w*)|PORT_\d+_\w+))")
_WAY_OUT = "If that file is another program's, name your own with --config or TABLESIDE_CONFIG."


class SettingsError(Exception):
    """Says what is wrong and where. Never repeats a value."""


class Environment(EnvSettingsSource):
    def _load_env_vars(self) -> dict[str, str]:
        return _our_variables(os.environ, self.settings_cls.model_fields, "the environment")


class DotEnv(DotEnvSettingsSource):
    def _read_env_file(self, file_path: Path) -> dict[str, str]:
        variables, names = read_dotenv(file_path), self.settings_cls.model_fields
        known = ["DISCORD_TOKEN", *(PREFIX + name.upper() for name in names)]
        for key in variables:
            if key.upper() not in known and (close := difflib.get_close_matches(key.upper(), known, 1, 0.9)):
                raise SettingsError(f"{key} in .env is not a setting. Did you mean {close[0]}?")
        return _our_variables(variables, names, ".env")


class ConfigFile(TomlConfigSettingsSource):
    def __init__(self, settings_cls: type[BaseSettings]) -> None:
        self._names, path = settings_cls.model_fields, config_path()
        if (os.environ.get("TABLESIDE_CONFIG") or os.path.lexists(path)) and not path.is_file():
            raise SettingsError(f"There is no config file at {path}.")
        try:
            super().__init__(settings_cls, path)
        except SettingsError as error:
            raise SettingsError(f"{error}\n{_WAY_OUT}" if path == local_config() else str(error)) from None

    def _read_file(self, file_path: Any) -> dict[str, Any]:
        values = {}
        for key, value in read_toml(file_path).items():
            if (name := setting_name(key)) not in self._names:
                raise _unknown(key, file_path, self._names)
            if name in values:
                raise SettingsError(f"{file_path} sets {name} twice.")
            if value != "":
                values[name] = value
        if isinstance(written := values.get("database_url"), str):
            with suppress(ValueError):  # Settings reports it.
                values["database_url"] = database_url(unquoted(written), file_path.parent)
        return values


def local_config() -> Path:
    return Path("config.toml").absolute()


def user_config() -> Path:
    return platformdirs.user_config_path("tableside", False) / "config.toml"


def config_path() -> Path:
    """The config file in use, which need not exist."""
    if named := os.environ.get("TABLESIDE_CONFIG"):
        return Path(named).expanduser().absolute()
    return local_config() if os.path.lexists(local_config()) else user_config()


def read_dotenv(path: Path) -> dict[str, str]:
    """`dotenv_values` would pass over a line that it cannot read, and drop a ${word} from a password."""
    variables: dict[str, str] = {}
    for line in parse_stream(io.StringIO(read_text(path))):
        written, value = line.original.string, line.value or ""
        if (line.error or ":" in (line.key or "")) and (ours := _OUR_NAME.search(written)):
            raise SettingsError(
                f"{ours[0]} in .env cannot be read. Write NAME=value, with no quotes or one pair of them."
            )
        if not written.partition("=")[2].lstrip().startswith("'"):
            value = re.sub(r"\$\{(\w+)\}", lambda n: variables.get(n[1]) or os.environ.get(n[1], n[0]), value)
        if line.key:
            variables[line.key] = value
    return variables


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line \d+", str(error))
        raise SettingsError(
            f"{path} cannot be read at {place[0] if place else 'its last line'}. Set each name once, as "
            "name = \"text\" with plain spaces and straight quotes; a Windows path goes in 'single quotes'."
        ) from None


def read_text(path: Path) -> str:
    """The library's readers take one encoding, and Windows saves UTF-16 too."""
    try:
        text, _ = webencodings.decode(path.read_bytes(), "utf-8", errors="strict")
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SettingsError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    return io.StringIO(text, newline=None).read()


def setting_name(key: str) -> str:
    name = key.lower().replace("-", "_").removeprefix(PREFIX.lower())
    return "token" if name == "discord_token" else name


def unquoted(text: str) -> str:
    """`docker --env-file` and Windows' `set` pass quotes on as part of the value."""
    text = text.strip()
    is_quoted = len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”", "‘’", "``")
    return text[1:-1].strip() if is_quoted else text


def _our_variables(variables: Mapping[str, str], names: Collection[str], where: str) -> dict[str, str]:
    given = {key.upper(): unquoted(value) for key, value in variables.items() if unquoted(value)}
    ours = {}
    for key in sorted(given):  # So TABLESIDE_TOKEN wins over DISCORD_TOKEN.
        if key == "DISCORD_TOKEN" or (key.startswith(PREFIX) and not _NOT_SETTINGS.fullmatch(key)):
            if (name := setting_name(key)) not in names:
                raise _unknown(key, where, names)
            ours[PREFIX.lower() + name] = given[key]
    return ours


def _unknown(key: str, where: Path | str, names: Collection[str]) -> SettingsError:
    advice = "config.example.toml lists them all."
    for likely in difflib.get_close_matches(setting_name(key), names, 1, 0.55):
        advice = f"Did you mean {likely if isinstance(where, Path) else PREFIX + likely.upper()}?"
    return SettingsError(f"{key} in {where} is not a setting. {advice}")
