"""Opting in to a reminder, and sending those that fall due."""

import logging

import discord
from discord.ext import commands, tasks

from bot.engine import moves
from bot.engine.effect import seated
from bot.games.protocol import Refusal
from bot.store.errors import StorageError
from bot.store.reminders import Reminder, ReminderStore
from bot.ui.address import UnknownAddress, to
from bot.ui.call import Call
from bot.ui.channel import Channel, can_send, link
from bot.ui.failures import DISCORD_FAILURES
from bot.ui.feature import Cog
from bot.ui.routes import Routes
from bot.ui.screen import PRIMARY, SECONDARY, Button, Screen, rows_of

log = logging.getLogger(__name__)
routes = Routes()

_HOUR = 3600
OFF = 0
DELAYS = {
    _HOUR // 4: "15 minutes",
    _HOUR: "1 hour",
    6 * _HOUR: "6 hours",
    24 * _HOUR: "1 day",
    72 * _HOUR: "3 days",
    168 * _HOUR: "1 week",
    OFF: "Off",
}

NOT_HERE = (
    "There are no reminders here: in a DM, or a server that has not added me, I can only speak in reply. "
    "/table list shows which games wait on you."
)
CANNOT_POST = (
    "⚠️ I cannot post in this channel, so no reminder will arrive until I have View Channel and "
    "Send Messages (in a thread, Send Messages in Threads)."
)


@routes.handler("table.remind")
async def remind(call: Call, seconds: int | None = None) -> None:
    """Shows the caller's reminder, after setting it if `seconds` is given."""
    table = await call.table()
    seat = seated(table, call.actor)[0]
    if seconds != OFF and call.services.client.get_guild(call.actor.guild_id or 0) is None:
        raise Refusal(NOT_HERE)
    if seconds is not None:
        if seconds not in DELAYS:
            raise UnknownAddress
        table = (await call.play(table.id, moves.SetReminder(seconds or None))).table
    chosen = table.body.sitters[seat].remind_after or OFF
    text = "⏰ Your reminder is off. Shall I ping you when this game has waited on you for a while?"
    if chosen:
        text = (
            f"⏰ I will ping you here, once, whenever this game has waited on you for **{DELAYS[chosen]}**."
        )
    buttons = [
        Button(label, to("table.remind", table, delay), PRIMARY if delay == chosen else SECONDARY)
        for delay, label in DELAYS.items()
    ]
    warning = "" if can_send(call.interaction, embeds=False) else f"\n{CANNOT_POST}"
    await call.reply.view(Screen(text + warning, rows=rows_of(buttons, 3)))


class Reminders(Cog):
    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.every_minute.is_running():
            self.every_minute.start()

    async def cog_unload(self) -> None:
        self.every_minute.cancel()

    @tasks.loop(minutes=1)
    async def every_minute(self) -> None:
        try:
            await self.send_due(int(discord.utils.utcnow().timestamp()))
        except StorageError as error:
            log.warning("Reminders wait for the database: %s", error)

    async def send_due(self, now: int) -> None:
        store = ReminderStore(self.services.engine.database)
        for reminder in await store.due(now):
            # Claimed first, so that a crash or a second process loses a ping sooner than doubles it.
            if await store.claim(reminder, now):
                await self._send(reminder)

    async def _send(self, reminder: Reminder) -> None:
        panel = link(reminder.guild_id, reminder.channel_id, reminder.panel_id)
        text = f"⏰ <@{reminder.user_id}>, the game is waiting for you: {panel}"
        try:
            channel = Channel(self.services.client, reminder.channel_id)
            await channel.public(Screen(text, ping=frozenset({reminder.user_id})))
        except DISCORD_FAILURES as error:
            log.info("Table %d: a reminder could not be posted: %s", reminder.table_id, error)
