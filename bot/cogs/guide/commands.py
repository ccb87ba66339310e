"""/rules, /help and the answer to a mention."""

import logging
import re

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.guide import rules
from bot.cogs.guide.help import MENTIONED, overview, section
from bot.ui.call import Call
from bot.ui.failures import DISCORD_FAILURES
from bot.ui.feature import Cog
from bot.ui.routes import Routes
from bot.ui.text import clip, plain

log = logging.getLogger(__name__)
routes = Routes()


class GuideCog(Cog):
    @app_commands.command(name="rules", description="Look up the rules of either game.")
    @app_commands.describe(topic="Such as Re-Rolls, Bonus dice or initiative.")
    async def show_rules(self, interaction: discord.Interaction, topic: str = "") -> None:
        if not topic.strip():
            screen = rules.contents_screen()
        elif found := rules.search(topic):
            screen = rules.topic_screen(*found[0])
        else:
            screen = rules.contents_screen(
                f"I found nothing on “{plain(clip(topic, 50))}”. Pick a topic below."
            )
        await Call.of(interaction).reply.private(screen)

    @show_rules.autocomplete("topic")
    async def suggest_topics(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        titles = [rules.full_title(*entry) for entry in rules.search(typed)]
        return [app_commands.Choice(name=title, value=title) for title in titles]

    @app_commands.command(name="help", description="What this bot plays, and every command.")
    async def show_help(self, interaction: discord.Interaction) -> None:
        await Call.of(interaction).reply.private(overview())

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        me = self.services.client.user
        # Replying to a panel also lists the bot among the mentions, so the text must name it too.
        if message.author.bot or not me or not re.search(rf"<@!?{me.id}>", message.content):
            return
        if _may_answer(message):
            try:
                await message.channel.send(MENTIONED)
            except DISCORD_FAILURES as error:
                log.info("Could not answer a mention: %s", error)


def _may_answer(message: discord.Message) -> bool:
    """Asked first, since Discord blocks a bot that makes too many refused requests."""
    channel = message.channel
    if message.guild is None or isinstance(channel, discord.PartialMessageable):
        return True
    allowed = channel.permissions_for(message.guild.me)
    return allowed.send_messages_in_threads if isinstance(channel, discord.Thread) else allowed.send_messages


@routes.handler("guide.rules")
async def turn_to_topic(call: Call, key: str = "") -> None:
    entry = rules.TOPICS.get(key)
    await call.reply.view(rules.topic_screen(*entry) if entry else rules.contents_screen())


@routes.handler("guide.help")
async def list_commands(call: Call, key: str = "") -> None:
    client = call.services.client
    assert isinstance(client, commands.Bot)
    await call.reply.view(section(client.tree, key))
