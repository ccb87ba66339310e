"""`tableside doctor`: checks an installation without changing it, and says how to mend each fault."""

import os
from pathlib import Path

import click
import discord
from discord import app_commands
from sqlalchemy import make_url

from bot.app import create_bot
from bot.cli.health import damaged_games, full_disk
from bot.cli.http_login import logged_in
from bot.host.command_sync import digest, offer_only_enabled_installs
from bot.host.portal import HOW_TO_GET_A_TOKEN
from bot.language import listed
from bot.settings import Settings, files_not_read, files_read, sources_read
from bot.store.codec import Codec
from bot.store.connect import is_sqlite, maintenance
from bot.store.errors import Damaged, StorageError, Unusable
from bot.store.maintenance.migrate import newest, revision_of
from bot.store.maintenance.sealing import check_keys
from bot.store.queries.facts import COMMANDS, get_fact
from bot.store.url import file_of, shown
from bot.ui.drawing.fonts import missing_scripts
from bot.ui.keepsake.printing.installation import COMMANDS as INSTALLING
from bot.ui.keepsake.printing.installation import is_installed

OK, NOTE, FAULT = "ok", "note", "FAULT"
_COLOURS = {OK: "green", NOTE: "yellow", FAULT: "red"}

_NO_KEY = "off. Discord's terms require it unless the disk is encrypted. `tableside init` makes a key."
_NO_CONTACT = "none is set. Discord's terms require a way to report problems. `tableside init` asks for one."
_NO_POLICY = (
    "Discord's terms require a privacy policy. Publish docs/privacy.md, and give its address as the "
    "Privacy Policy URL under General Information."
)
_NO_MESSAGE_CONTENT = (
    "Message Content is off. Games work, but chat stays out of their books. "
    "Under Bot, turn on Message Content Intent."
)
_NO_FONTS = (
    "a picture with {scripts} in it is left out, and such a book cannot be printed. "
    "Install the Noto fonts and FriBiDi, then restart the bot. "
    "On Debian or Ubuntu: sudo apt install fonts-noto-core fonts-noto-cjk libfribidi0"
)
_NO_PRINT = (
    "the print edition is not installed, so books come only as web pages and EPUBs. "
    "In a clone, start the bot with `{make}` or `{clone}`. With pip: {pip}"
)


def say(verdict: str, subject: str, finding: str) -> None:
    click.echo(f"{click.style(f'{verdict:<6}', fg=_COLOURS[verdict])}{subject}: {finding}")


class Doctor:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._url = make_url(settings.database_url)
        self._synced_digest: str | None = None
        self._faults = 0

    async def examine(self) -> None:
        self._check_settings()
        if scripts := missing_scripts():
            say(NOTE, "Fonts", _NO_FONTS.format(scripts=listed(scripts, "or")))
        if is_installed():
            say(OK, "Print", "Typst is installed, so books can come as PDFs.")
        else:
            say(NOTE, "Print", _NO_PRINT.format(**INSTALLING))
        if full := full_disk(self._settings):
            self._fault("Disk", full)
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
        say(OK, "Settings", f"read from {sources_read()}.")
        for finding in files_not_read():
            say(NOTE, "Settings", finding)
        for file in files_read():
            if os.name == "posix" and file.stat().st_mode & 0o044:
                say(NOTE, "Settings", f"other accounts can read {file}. Run: chmod 600 {file}")
        if not self._settings.encryption_keys:
            say(NOTE, "Encryption", _NO_KEY)
        if not self._settings.operator_contact:
            say(NOTE, "Contact", _NO_CONTACT)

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
                self._synced_digest = await connection.run_sync(get_fact, COMMANDS)
        state = "is up to date" if revision == newest() else "will be migrated at the next start"
        say(OK, "Database", f"{name} {state}.")
        for finding in await damaged_games(self._settings) if revision else ():
            self._fault("Games", finding)

    async def _check_discord(self) -> None:
        if self._settings.token is None:
            raise click.ClickException(f"none is set.\n{HOW_TO_GET_A_TOKEN}")
        async with logged_in(self._settings, self._settings.token.get_secret_value()) as client:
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
        if application.flags.gateway_message_content or application.flags.gateway_message_content_limited:
            say(OK, "Portal", "Message Content is on, so chat can go into the players' books.")
        else:
            say(NOTE, "Portal", _NO_MESSAGE_CONTENT)
        if not application.privacy_policy_url:
            say(NOTE, "Portal", _NO_POLICY)

    async def _check_commands(self, client: discord.Client, application_id: int) -> None:
        bot = create_bot(self._settings)
        await bot.add_cogs()
        offer_only_enabled_installs(bot.tree, client.application)
        known = {command.name for command in await app_commands.CommandTree(client).fetch_commands()}
        ours = {command.name for command in bot.tree.get_commands()}
        if known == ours and self._synced_digest == await digest(bot.tree, application_id):
            say(OK, "Commands", f"Discord has all {len(ours)}.")
        else:
            say(NOTE, "Commands", "Discord does not have this release's yet. `tableside run` sends them.")


def _is_writable(path: Path) -> bool:
    return os.access(next(place for place in (path, *path.parents) if place.exists()), os.W_OK)
