"""Telling Discord of the commands, only when they have changed."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from bot.language import current, language_for, speaking
from bot.store.database import Database
from bot.store.queries.facts import COMMANDS, get_fact, set_fact
from bot.ui.discord_internals import command_payloads
from bot.ui.outgoing import command_mentions

log = logging.getLogger(__name__)

AnyTree = app_commands.CommandTree[Any]


_Location = app_commands.TranslationContextLocation
_NEVER_TRANSLATED = (_Location.command_name, _Location.group_name, _Location.parameter_name)


class CommandTranslator(app_commands.Translator):
    """Descriptions, choices and message menus. What a player types stays English."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _NEVER_TRANSLATED and not isinstance(context.data, app_commands.ContextMenu):
            return None
        with speaking(language_for(locale.value)):
            translated = current().catalog.gettext(string.message)
        return None if translated == string.message else translated


async def digest(tree: AnyTree, application_id: int | None) -> str:
    """Of the commands and their translations."""
    commands = sorted(json.dumps(each, sort_keys=True) for each in await command_payloads(tree))
    return hashlib.sha256(f"{application_id}{commands}".encode()).hexdigest()


def offer_only_enabled_installs(tree: AnyTree, application: discord.AppInfo | None) -> None:
    """Discord refuses commands that name a way of installing which the application does not have."""
    if application and (application.guild_integration_config or application.user_integration_config):
        tree.allowed_installs = app_commands.AppInstallationType(
            guild=application.guild_integration_config is not None,
            user=application.user_integration_config is not None,
        )


async def sync_if_changed(tree: AnyTree, database: Database) -> None:
    offer_only_enabled_installs(tree, tree.client.application)
    ours = await digest(tree, tree.client.application_id)
    async with database.one_at_a_time():
        async with database.transaction() as connection:
            told = await connection.run_sync(get_fact, COMMANDS)
        theirs = await tree.fetch_commands() if told == ours else []
        # Another program may have used the same application since.
        if {command.name for command in theirs} != {command.name for command in tree.get_commands()}:
            theirs = await tree.sync()
            async with database.transaction() as connection:
                await connection.run_sync(set_fact, COMMANDS, ours)
            log.info("Told Discord of %d commands.", len(theirs))
    command_mentions.learn(tree.client, theirs)
