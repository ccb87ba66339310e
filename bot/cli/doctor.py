"""`tableside doctor`: checks an installation without changing it, and says how to mend each fault."""

import os
from pathlib import Path

import click
import discord
from sqlalchemy import make_url

from bot.app import create_bot
from bot.cli.visit import visiting
from bot.host.commands import digest
from bot.host.portal import HOW_TO_GET_A_TOKEN
from bot.settings import Settings
from bot.settings_sources import config_path
from bot.store.codec import Codec
from bot.store.connect import is_sqlite, maintenance
from bot.store.errors import Damaged, StorageError, Unusable
from bot.store.facts import COMMANDS, recall
from bot.store.migrate import newest, revision_of
from bot.store.sealing import check_keys
from bot.store.url import file_of, shown

OK, NOTE, FAULT = "ok", "note", "FAULT"
_COLOURS = {OK: "green", NOTE: "yellow", FAULT: "red"}


def say(verdict: str, subject: str, finding: str) -> None:
    click.echo(f"{click.style(f'{verdict:<6}', fg=_COLOURS[verdict])}{subject}: {finding}")


class Doctor:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._url = make_url(settings.database_url)
        self._commands_told: str | None = None
        self._faults = 0

    async def examine(self) -> None:
        self._check_settings()
        try:
            await self._check_database()
        except Unusable as error:
            self._fault("Database", str(error))
        except StorageError as error:
            cure = "restore a backup" if file_of(self._url) else "start the server and create the database"
            self._fault("Database", f"{shown(self._url)}: {error}. Check database_url, or {cure}.")
        try:
            await self._check_discord()
        except click.ClickException as error:
            self._fault("Token", error.message)
        if self._faults:
            raise click.exceptions.Exit(1)

    def _fault(self, subject: str, finding: str) -> None:
        self._faults += 1
        say(FAULT, subject, finding)

    def _check_settings(self) -> None:
        files = [file for file in (Path(".env"), config_path()) if file.is_file()]
        say(OK, "Settings", f"read from {', '.join(['the environment', *map(str, files)])}.")
        for file in files:
            if os.name == "posix" and file.stat().st_mode & 0o044:
                say(NOTE, "Settings", f"other accounts can read {file}. Run: chmod 600 {file}")
        if not self._settings.encryption_keys:
            say(NOTE, "Encryption", "off. Unless the disk is encrypted, see `tableside key`.")

    async def _check_database(self) -> None:
        name, file = shown(self._url), file_of(self._url)
        if file and not _is_writable(file):
            raise Unusable(f"{name} cannot be written. Mend its owner, or change database_url.")
        if file and not file.exists():
            say(OK, "Database", f"{name} will be made at the first start.")
            return
        async with maintenance(self._url) as connection:
            revision = await revision_of(connection)
            if (
                is_sqlite(connection)
                and (await connection.exec_driver_sql("PRAGMA quick_check")).scalar() != "ok"
            ):
                raise Damaged
            if revision:
                await check_keys(connection, Codec(self._settings.keys))
                self._commands_told = await connection.run_sync(recall, COMMANDS)
        state = "is up to date" if revision == newest() else "will be migrated at the next start"
        say(OK, "Database", f"{name} {state}.")

    async def _check_discord(self) -> None:
        if self._settings.token is None:
            raise click.ClickException(f"none is set.\n{HOW_TO_GET_A_TOKEN}")
        async with visiting(self._settings, self._settings.token.get_secret_value()) as client:
            say(OK, "Token", f"Discord knows it as {client.user}.")
            assert client.application
            self._check_application(client.application)
            await self._check_commands(client, client.application.id)

    def _check_application(self, application: discord.AppInfo) -> None:
        if application.interactions_endpoint_url:
            self._fault("Portal", "commands go elsewhere. Clear the Interactions Endpoint URL.")
        if application.bot_require_code_grant:
            self._fault("Portal", "invite links will fail. Under Bot, turn off Requires OAuth2 Code Grant.")
        if application.user_integration_config is None:
            say(NOTE, "Portal", "for play in DMs, tick User Install under Installation.")

    async def _check_commands(self, client: discord.Client, application_id: int) -> None:
        bot = create_bot(self._settings)
        await bot.add_cogs()
        known = {command["name"] for command in await client.http.get_global_commands(application_id)}
        ours = {command.name for command in bot.tree.get_commands()}
        if known == ours and self._commands_told == digest(bot.tree, application_id):
            say(OK, "Commands", f"Discord has all {len(ours)}.")
        else:
            say(NOTE, "Commands", "Discord does not have this release's yet. `tableside run` sends them.")


def _is_writable(path: Path) -> bool:
    return os.access(next(place for place in (path, *path.parents) if place.exists()), os.W_OK)
