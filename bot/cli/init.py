"""`tableside init`: puts the token in a config file that only this account can read."""

import json
import os
import re
import sys
import tempfile
from pathlib import Path

import click

from bot.cli.failure import NeedsMending
from bot.host.portal import WHERE_TOKENS_ARE
from bot.settings import Settings, bare_token
from bot.settings_sources import config_path, from_dotenv, from_environment, read_text, read_toml

_TOKEN_LINE = re.compile(r"(?im)^[ \t]*(discord[_-]|tableside[_-])?token[ \t]*=.*\n?")
_NEW = "# Tableside's settings. Keep this file private. config.example.toml lists the rest.\n"


def init() -> None:
    path = config_path()
    if path.exists():
        read_toml(path)
    kept = _TOKEN_LINE.sub("", read_text(path)) if path.exists() else _NEW
    click.echo(WHERE_TOKENS_ARE)
    _write_privately(path, f"token = {json.dumps(_ask())}\n{kept}")
    click.echo(f"Saved in {path}. Next: `tableside run` (in a checkout: `make run`).")
    if "token" in from_environment(Settings.model_fields) | from_dotenv(Settings.model_fields):
        click.echo("A token is also set in the environment or in .env, and that one comes first.")


def _ask() -> str:
    if sys.stdin.isatty():
        pasted = click.prompt("Paste the token (it will not show)", hide_input=True)
    else:
        pasted = sys.stdin.readline()
    try:
        token = bare_token(pasted)
    except ValueError as error:
        raise NeedsMending(str(error)) from None
    if token.count(".") != 2:
        raise NeedsMending(
            "That is not a bot token, which has three parts joined by dots. The application id, public key "
            "and client secret will not do. Nothing was saved."
        )
    return token


def _write_privately(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # It is private from its first byte, and a crash cannot cost the old file its encryption keys.
        handle, partial = tempfile.mkstemp(dir=path.resolve().parent)
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
        Path(partial).replace(path.resolve())
    except OSError as error:
        raise NeedsMending(f"Cannot write {path}: {error.strerror}. --config names another file.") from None
