"""Telling Discord of the commands, only when they have changed."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from bot.store.database import Database
from bot.store.queries.facts import COMMANDS, get_fact, set_fact
from bot.ui.outgoing import command_mentions

log = logging.getLogger(__name__)

AnyTree = app_commands.CommandTree[Any]


def digest(tree: AnyTree, application_id: int | None) -> str:
    commands = sorted(json.dumps(command.to_dict(tree), sort_keys=True) for command in tree.get_commands())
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
    ours = digest(tree, tree.client.application_id)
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
