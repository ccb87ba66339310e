"""What a host can set."""

from pathlib import Path

import platformdirs
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database() -> str:
    return f"sqlite+aiosqlite:///{Path(platformdirs.user_data_dir('tableside')) / 'tableside.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TABLESIDE_")

    token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database)
    log_level: str = "INFO"
    user_rate_limit: int = Field(30, ge=0)
    operator_contact: str = ""
