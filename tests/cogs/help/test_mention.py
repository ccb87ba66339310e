from unittest.mock import AsyncMock, Mock

import discord
import pytest
from discord.ext import test as dpytest

from bot.app import Tableside
from bot.cogs import help as help_
from bot.cogs.help.commands import HelpCommands


@pytest.fixture
async def bot(settings):
    bot = Tableside(settings, [help_.FEATURE])
    # dpytest looks for its members in the cache, which the bot has no use for and leaves off.
    bot._connection._intents.members = True
    bot._connection.member_cache_flags = discord.MemberCacheFlags(voice=False)
    await bot._async_setup_hook()
    await bot.add_cog(HelpCommands(bot.services))
    dpytest.configure(bot)
    yield bot
    await dpytest.empty_queue()


async def test_a_mention_is_pointed_to_help(bot):
    await dpytest.message(f"{bot.user.mention} how do I play?")
    assert dpytest.verify().message().contains().content("/help")


@pytest.mark.parametrize("words", ["She smiles.", "@everyone game night!", "Ben, your go"])
async def test_other_chat_is_left_alone(bot, words):
    await dpytest.message(words)
    assert dpytest.verify().message().nothing()


async def test_other_bots_are_not_answered(bot):
    dpytest.get_config().members[0]._user.bot = True
    await dpytest.message(bot.user.mention)
    assert dpytest.verify().message().nothing()


async def test_nothing_is_tried_where_the_bot_cannot_send(club):
    silenced = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    notices = club.guild.create_text_channel("notices", overwrites=silenced)
    owner = club.player("Dot", administrator=True)
    for channel in (club.channel, notices):
        await owner.at(channel).say(club.bot.user.mention)
    sends = [request.path for request in club.env.http_requests if request.path.endswith("/messages")]
    assert sends == [f"/channels/{club.channel.id}/messages"]


async def test_an_answer_that_discord_refuses_is_no_error(bot, monkeypatch):
    send = AsyncMock(side_effect=discord.Forbidden(Mock(status=403), "Missing Access"))
    monkeypatch.setattr(discord.TextChannel, "send", send)
    await dpytest.message(bot.user.mention)
    send.assert_called_once()
