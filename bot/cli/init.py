"""`tableside init`: puts the token, a key and a contact in a config file that only this account can read."""

import json
import os
import sys
import tempfile
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from bot.cli.failure import SetupError
from bot.games.text import tidy
from bot.host.portal import WHERE_TOKENS_ARE
from bot.settings import Settings, bare_token, load_settings
from bot.settings_sources import (
    DOTENV,
    ConfigFile,
    DotEnv,
    Environment,
    SettingsError,
    config_path,
    local_config,
    read_text,
    read_toml,
    setting_name,
)
from bot.store.codec import new_key

_NEW = "# Tableside's settings. Keep this file private. config.example.toml lists the rest.\n"
_ABOUT_KEYS = """
Discord's developer terms require stored data to be encrypted. Unless this disk and your backups are,
the bot needs a key. Once it has started with one, the games cannot be read without it."""
_ABOUT_CONTACTS = "\nThe terms also require a way for players to report problems. /privacy will show it."
_NEXT = """
Next: `tableside run` (in a checkout: `make run`).
`tableside doctor` lists whatever else is missing, such as the privacy policy's address."""


def init() -> None:
    path = config_path()
    if path == local_config() and path.exists():
        ConfigFile(Settings)  # It refuses another program's file, which must not be given the token.
    has_variable = "token" in Environment(Settings)() | DotEnv(Settings, DOTENV)()
    may_keep = has_variable or bool(_values(path).get("token"))
    click.echo(WHERE_TOKENS_ARE)
    token = _ask_for_token(may_keep=may_keep)
    if not path.exists():
        _write_privately(path, _NEW)
    if token:
        _save(path, "token", token)
        click.echo(f"Saved in {path}.")
        if has_variable:
            click.echo("A token is also set in the environment or in .env, and that one comes first.")
    try:
        settings = load_settings()
    except SettingsError as error:  # What cannot be read may be a key, so none is offered.
        click.echo(f"{error}\nMend that, then run `tableside init` again.")
        return
    if not settings.encryption_keys:
        _offer_key(path)
    if not settings.operator_contact:
        _ask_for_contact(path)
    click.echo(_NEXT)


def _ask_for_token(*, may_keep: bool) -> str:
    keep = ", or press Enter to keep the one you have" if may_keep else ""
    try:
        token = bare_token(_answer(f"Paste the token (it will not show){keep}", hidden=True))
    except ValueError as error:
        raise SetupError(str(error)) from None
    if token.count(".") != 2 and (token or not may_keep):
        raise SetupError(
            "That is not a bot token, which has three parts joined by dots. The application id, public key "
            "and client secret will not do. Nothing was saved."
        )
    return token


def _offer_key(path: Path) -> None:
    click.echo(_ABOUT_KEYS)
    if sys.stdin.isatty():
        wanted = click.confirm("Make a key?", default=True)
    else:  # Encryption cannot be turned off again, so a script has to ask for it.
        wanted = sys.stdin.readline().strip().lower() in ("y", "yes")
    if wanted:
        _save(path, "encryption_keys", [new_key()])
        click.echo(f"The key is in {path}. Keep a copy of that file, away from your backups.")
    else:
        click.echo("No key was made. `tableside init` offers one again.")


def _ask_for_contact(path: Path) -> None:
    click.echo(_ABOUT_CONTACTS)
    if contact := tidy(_answer("An email address, link or Discord name (Enter skips this)")):
        _save(path, "operator_contact", contact)
    else:
        click.echo("No contact was saved. `tableside init` asks again.")


def _answer(question: str, *, hidden: bool = False) -> str:
    """A script gives its answers a line each, and may stop after any of them."""
    if not sys.stdin.isatty():
        return sys.stdin.readline()
    return str(click.prompt(question, default="", show_default=False, hide_input=hidden))


def _values(path: Path) -> dict[str, Any]:
    return _by_name(read_toml(path)) if path.exists() else {}


def _by_name(values: dict[str, Any]) -> dict[str, Any]:
    return {setting_name(key): value for key, value in values.items()}


def _save(path: Path, name: str, value: str | list[str]) -> None:
    """Sets one value, and keeps the host's comments. It writes nothing that would change another value."""
    others = [
        line
        for line in read_text(path).split("\n")
        if setting_name(line.partition("=")[0].strip(" \t\"'")) != name
    ]
    text = "\n".join(others).rstrip("\n") + f"\n{name} = {json.dumps(value, ensure_ascii=False)}\n"
    with suppress(tomllib.TOMLDecodeError):
        if _by_name(tomllib.loads(text)) == _values(path) | {name: value}:
            return _write_privately(path, text)
    raise SetupError(f"Setting {name} would disturb other lines of {path}. Set it there by hand.")


def _write_privately(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # It is private from its first byte, and a crash cannot cost the old file its encryption keys.
        handle, partial = tempfile.mkstemp(dir=path.resolve().parent)
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        Path(partial).replace(path.resolve())
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}. --config names another file.") from None
