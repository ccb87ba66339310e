import asyncio
import time

from bot.app import FEATURES, Tableside
from bot.engine import moves
from bot.engine.table import Actor, Sitter
from bot.settings import Settings
from tests.support import tally


async def test_each_reminder_is_sent_by_exactly_one_process(standin, postgres_url):
    guild, settings, now = standin.guild(), Settings(database_url=postgres_url), int(time.time())
    bots = [await standin.attach(Tableside(settings, [*FEATURES, tally.FEATURE])) for _ in range(3)]
    engine, channels = bots[0].services.engine, [guild.channel() for _ in range(8)]
    for channel in channels:
        ada = Actor(11, "Ada", channel.id, now, guild_id=guild.id)
        await engine.open(channel.id, tally.RULES, ada, [Sitter(11, "Ada"), Sitter(12, "Ben")], tally.Tally())
        await engine.play(channel.id, ada, moves.SetReminder(3600))
    await asyncio.gather(*(bot.get_cog("Reminders").send_due(now + 3601) for bot in bots))
    assert [[message.pinged for message in channel.history()] for channel in channels] == [[{11}]] * 8


async def test_commands_are_sent_again_only_when_they_differ(standin, settings):
    async def syncs_after_starting(features):
        await standin.attach(Tableside(settings, features))
        return len(standin.sent("PUT /applications"))

    assert await syncs_after_starting(FEATURES) == await syncs_after_starting(FEATURES) == 1
    assert await syncs_after_starting([tally.FEATURE]) == 2
    standin.commands = []
    assert await syncs_after_starting([tally.FEATURE]) == 3
