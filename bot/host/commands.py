"""Telling Discord of the commands, only when they have changed."""

import hashlib
import json
import logging
from typing import Any

from discord import app_commands

from bot.store.database import Database
from bot.store.facts import COMMANDS, recall, remember

log = logging.getLogger(__name__)

AnyTree = app_commands.CommandTree[Any]


def digest(tree: AnyTree, application_id: int | None) -> str:
    commands = sorted(json.dumps(command.to_dict(tree), sort_keys=True) for command in tree.get_commands())
    return hashlib.sha256(f"{application_id}{commands}".encode()).hexdigest()


async def _differing_names(tree: AnyTree) -> set[str]:
    """The commands that only we have, or only Discord."""
    return {c.name for c in tree.get_commands()} ^ {c.name for c in await tree.fetch_commands()}


async def sync_if_changed(tree: AnyTree, database: Database) -> None:
    ours = digest(tree, tree.client.application_id)
    async with database.one_at_a_time():
        async with database.transaction() as connection:
            told = await connection.run_sync(recall, COMMANDS)
        # Another program may have used the same application since.
        if told == ours and not await _differing_names(tree):
            return
        synced = await tree.sync()
        async with database.transaction() as connection:
            await connection.run_sync(remember, COMMANDS, ours)
        log.info("Told Discord of %d commands.", len(synced))
