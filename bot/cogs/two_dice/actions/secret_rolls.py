"""Letting the Narrator know of a player's secret roll, which the channel must not hear of."""

import logging

import discord

from bot.cogs.two_dice import words
from bot.engine.change import Change
from bot.engine.table import Table
from bot.games.two_dice.character import NARRATOR
from bot.games.two_dice.state import Adventure
from bot.ui.incoming.call import Call
from bot.ui.message.screen import Screen
from bot.ui.outgoing.channel import Channel
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

log = logging.getLogger(__name__)


async def publish(call: Call, change: Change[Adventure]) -> None:
    """In a Round the roll goes to the Narrator's list, so they are called only when that is complete."""
    if change.table.state.unposted == change.before.state.unposted:
        await call.publish(change)
        await _send_dm(call, change.table)
    elif change.table.state.waiting:
        await call.publish(change)
    else:  # The panel shows that everyone has acted, so it may move and ping as after an open roll.
        await call.publish(change.untold())


async def _send_dm(call: Call, table: Table[Adventure]) -> None:
    """It holds nothing of the roll, since neither an undo nor an erasure could reach it there."""
    client = call.services.client
    try:
        for narrator in table.users_at(frozenset({NARRATOR})):
            direct = await client.create_dm(discord.Object(narrator))
            await Channel(client, direct.id).public(Screen(words.SECRET_DM.format(channel=table.channel_id)))
    except DISCORD_FAILURES as error:
        log.info("Table %d: the Narrator takes no DMs: %r", table.id, error)
        await call.reply.private(Screen(words.SECRET_UNTOLD))
