"""Reading variables, `.env` and `config.toml` as people and their editors write them."""

import codecs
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
from dotenv.parser import parse_stream

from bot.store.url import database_url

PREFIX = "TABLESIDE_"
CONFIG_VARIABLE = "TABLESIDE_CONFIG"

# Kubernetes sets these for any service that is named tableside.
_NOT_OURS = re.compile(r"TABLESIDE_(\w+_)?(SERVICE_(HOST|PORT\w*)|PORT_\d+_\w+)|TABLESIDE_PORT")


class SettingsError(Exception):
    """Says what is wrong and where. Never repeats a value."""


def config_path() -> Path:
    """The config file in use, which need not exist."""
    if named := os.environ.get(CONFIG_VARIABLE):
        return Path(named).expanduser().absolute()
    here = Path("config.toml").absolute()
    return here if here.is_file() else platformdirs.user_config_path("tableside", False) / "config.toml"


def from_environment(names: Collection[str]) -> dict[str, Any]:
    return _variables(os.environ, names, "the environment")


def from_dotenv(names: Collection[str]) -> dict[str, Any]:
    variables = _dotenv()
    known = ["DISCORD_TOKEN", *(PREFIX + name.upper() for name in names)]
    for key in variables:
        if key.upper() not in known and (close := difflib.get_close_matches(key.upper(), known, 1, 0.9)):
            raise SettingsError(f"{key} in .env is not a setting. Did you mean {close[0]}?")
    return _variables(variables, names, ".env")


def check_unprefixed(unset: Collection[str]) -> None:
    """`.env` may serve other programs too, but passing over one of these would misplace or expose games."""
    for key, value in _dotenv().items():
        if value and key.lower() in {"database_url", "encryption_keys"} & set(unset):
            raise SettingsError(f"{key} in .env is not a setting. Did you mean {PREFIX}{key.upper()}?")


def _dotenv() -> dict[str, str | None]:
    path = Path(".env")
    lines = list(parse_stream(io.StringIO(read_text(path)))) if path.is_file() else []
    for line in lines:
        if line.error and (ours := re.search(rf"(?i){PREFIX}[a-z_]+|DISCORD_TOKEN", line.original.string)):
            raise SettingsError(
                f"{ours[0]} in .env cannot be read. Write NAME=value, with no quotes or one pair of them."
            )
    return {line.key: line.value for line in lines if line.key}


def from_config(names: Collection[str]) -> dict[str, Any]:
    path = config_path()
    if not path.is_file():
        if os.environ.get(CONFIG_VARIABLE):
            raise SettingsError(f"There is no config file at {path}.")
        return {}
    values = {}
    for key, value in read_toml(path).items():
        name = config_name(key)
        if name not in names:
            raise _unknown(key, path, _likely(name, names))
        if name in values:
            raise SettingsError(f"{path} sets {name} twice.")
        if value != "":
            values[name] = value
    if isinstance(written := values.get("database_url"), str):
        with suppress(ValueError):  # Settings reports it.
            values["database_url"] = database_url(unquoted(written), path.parent)
    return values


def config_name(key: str) -> str:
    name = key.lower().replace("-", "_").removeprefix(PREFIX.lower())
    return "token" if name == "discord_token" else name


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line \d+", str(error))
        raise SettingsError(
            f"{path} cannot be read at {place[0] if place else 'its last line'}. Set each name once, as "
            "name = \"text\" in straight quotes; a Windows path goes in 'single quotes'."
        ) from None


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
        # Windows PowerShell writes UTF-16, and Notepad may put a mark before UTF-8.
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return re.sub(r"\r\n?", "\n", data.decode("utf-16" if is_wide else "utf-8-sig"))
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SettingsError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def unquoted(text: str) -> str:
    """`docker --env-file` and Windows' `set` pass quotes on as part of the value."""
    text = text.strip()
    is_quoted = len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”", "‘’", "``")
    return text[1:-1].strip() if is_quoted else text


def _variables(variables: Mapping[str, str | None], names: Collection[str], where: str) -> dict[str, Any]:
    given = {key.upper(): unquoted(value) for key, value in variables.items() if value and unquoted(value)}
    values = {"token": given["DISCORD_TOKEN"]} if "DISCORD_TOKEN" in given else {}
    for key, value in given.items():
        if key.startswith(PREFIX) and key != CONFIG_VARIABLE and not _NOT_OURS.fullmatch(key):
            name = config_name(key)
            if name not in names:
                likely = _likely(name, names)
                raise _unknown(key, where, likely and PREFIX + likely.upper())
            values[name] = value
    return values


def _likely(name: str, names: Collection[str]) -> str | None:
    return next(iter(difflib.get_close_matches(name, names, 1, 0.55)), None)


def _unknown(key: str, where: object, likely: str | None) -> SettingsError:
    advice = f"Did you mean {likely}?" if likely else "config.example.toml lists them all."
    return SettingsError(f"{key} in {where} is not a setting. {advice}")
