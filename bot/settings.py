"""What a host can set. Arguments come first, then variables, `.env` and `config.toml`."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from bot.settings_sources import (
    DOTENV,
    PREFIX,
    ConfigFile,
    DotEnv,
    Environment,
    SettingsError,
    config_path,
    local_config,
    read_dotenv,
    unquoted,
    user_config,
)
from bot.store.codec import key_bytes
from bot.store.url import database_url


def _default_database() -> str:
    return str(platformdirs.user_data_path("tableside", False) / "tableside.db")


def _listed(value: Any) -> Any:
    """A variable gives a list as "a,b", "a b" or '["a", "b"]'."""
    return re.findall(r"""[^\s,;\[\]"']+""", str(value)) if isinstance(value, str | int) else value


def bare_token(written: str) -> str:
    """A token without the quotes, spaces or `Bot ` that came along when it was pasted."""
    visible = re.sub("[\u200b-\u200f\u2060\ufeff]", "", written)
    token = unquoted(re.sub(r"(?i)^bot\s+", "", unquoted(visible)))
    if not re.fullmatch(r"[!-~]*", token):
        raise ValueError("A token has no spaces or accents. Copy it again from the portal's Bot page.")
    return token


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, enable_decoding=False, hide_input_in_errors=True)

    token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database, repr=False)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    user_rate_limit: int = Field(30, ge=0)
    shard_count: int | None = Field(None, ge=1)
    shard_ids: tuple[Annotated[int, Field(ge=0)], ...] = ()
    encryption_keys: tuple[SecretStr, ...] = ()
    metrics_port: int | None = Field(None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    operator_contact: str = ""
    api_url: str | None = None
    gateway_url: str | None = None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, Environment(cls), DotEnv(cls, DOTENV), ConfigFile(cls), file_secret_settings

    @property
    def keys(self) -> list[str]:
        return [key.get_secret_value() for key in self.encryption_keys]

    @field_validator("token")
    @classmethod
    def _token(cls, token: SecretStr | None) -> SecretStr | None:
        bare = bare_token(token.get_secret_value()) if token else ""
        return SecretStr(bare) if bare else None

    @field_validator("database_url", mode="before")
    @classmethod
    def _database(cls, written: Any) -> str:
        return database_url(unquoted(str(written)))

    @field_validator("log_level", mode="before")
    @classmethod
    def _level(cls, level: Any) -> str:
        name = str(level).strip().upper()
        return "WARNING" if name == "WARN" else name

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _shards(cls, written: Any) -> Any:
        if not isinstance(written, str | int):
            return written
        spans = [re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part) for part in _listed(written)]
        ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) for span in spans if span]
        if len(ranges) < len(spans) or not all(ranges):
            raise ValueError("Write them as 0,1,2 or 0-2.")
        return [shard for shards in ranges for shard in shards]

    @field_validator("encryption_keys", mode="before")
    @classmethod
    def _keys(cls, written: Any) -> Any:
        return _listed(written)

    @field_validator("api_url")
    @classmethod
    def _api(cls, url: str | None) -> str | None:
        if url and urlsplit(url).scheme not in ("http", "https"):
            raise ValueError("It must start with http:// or https://.")
        return url and url.rstrip("/") + ("" if urlsplit(url).path.strip("/") else "/api/v10")

    @field_validator("gateway_url")
    @classmethod
    def _gateway(cls, url: str | None) -> str | None:
        if url and urlsplit(url).scheme not in ("ws", "wss"):
            raise ValueError("It must start with ws:// or wss://.")
        return url

    @model_validator(mode="after")
    def _agree(self) -> Self:
        for key in self.keys:
            key_bytes(key)
        if self.shard_ids and self.shard_count is None:
            raise ValueError("shard_ids needs shard_count, the number of shards over all processes.")
        if len(set(self.shard_ids)) < len(self.shard_ids):
            raise ValueError("shard_ids names a shard twice.")
        if self.shard_count and max(self.shard_ids, default=0) >= self.shard_count:
            raise ValueError(f"shard_ids count from 0, so the last shard is {self.shard_count - 1}.")
        return self


def load_settings(**flags: Any) -> Settings:
    """Raises `SettingsError`, with a line for each fault."""
    try:
        settings = Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as invalid:
        faults = (
            [*map(str, error["loc"][:1]), error["msg"].removeprefix("Value error, ")]
            for error in invalid.errors()
        )
        lines = [*(": ".join(fault) for fault in faults), f"Settings are read from {sources_read()}."]
        raise SettingsError("\n".join(lines)) from None
    # `.env` may serve other programs too, but passing over one of these would misplace or expose games.
    unset = {"database_url", "encryption_keys"} - settings.model_fields_set
    for key, value in read_dotenv(DOTENV).items() if DOTENV.is_file() else ():
        if value and key.lower() in unset:
            raise SettingsError(f"{key} in .env is not a setting. Did you mean {PREFIX}{key.upper()}?")
    return settings


def files_read() -> list[Path]:
    return [file for file in (DOTENV, config_path()) if file.exists() and not file.is_dir()]


def sources_read() -> str:
    return ", ".join(["the environment", *map(str, files_read())])


def files_not_read() -> list[str]:
    """A sentence on each file that lies where settings are looked for, and gave none."""
    reasons = dict.fromkeys([local_config(), user_config()], f"the config file is {config_path()}")
    reasons[DOTENV] = "it is not a file"
    return [
        f"{file} was not read: {reason}."
        for file, reason in reasons.items()
        if os.path.lexists(file) and file not in files_read()
    ]
