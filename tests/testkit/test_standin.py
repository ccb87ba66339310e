"""The stand-in is only worth having if it is as strict as Discord."""

import asyncio

import discord
import pytest

from bot.app import Tableside
from tests.support import tally


@pytest.fixture
async def bot(standin, settings):
    return await standin.attach(Tableside(settings, [tally.FEATURE]))


@pytest.fixture
async def ada(standin, bot):
    channel = standin.guild().channel()
    ada = standin.player("Ada", channel)
    await ada.slash("tally", partner=standin.player("Ben", channel))
    return ada


def webhook(bot, exchange):
    return discord.Webhook.partial(bot.application_id, exchange.token, client=bot)


async def test_a_player_uses_commands_buttons_and_forms(ada):
    assert "1 thrown" in (await ada.press("Throw")).public
    ada.say("And then it rained.")
    await (await ada.press("Motto")).fill(motto="Onward")
    assert [message.text for message in ada.channel.history()][1:-1] == ["And then it rained."]
    assert "Onward" in ada.channel.history()[-1].text


async def test_the_bot_opens_one_dm_with_a_member_and_writes_in_it(standin, bot, ada):
    first, second = [await bot.http.start_private_message(ada.id) for _ in range(2)]
    await bot.get_partial_messageable(int(first["id"])).send("Psst.")
    assert standin.channels[int(second["id"])].transcript() == "Psst."


async def test_presses_made_together_all_arrive_before_any_is_answered(ada):
    presses = await asyncio.gather(*(ada.press("Throw") for _ in range(20)))
    assert sum("done already" in press.private for press in presses) == 19
    assert all(press.latency > 0 for press in presses)


async def test_an_interaction_is_answered_only_once(standin, bot, ada):
    press = await ada.press("Throw")
    again = discord.http.Route("POST", f"/interactions/{press.id}/{press.token}/callback")
    with pytest.raises(discord.HTTPException, match="40060"):
        await bot.http.request(again, json={"type": 6})


async def test_a_late_answer_is_refused(standin, ada):
    standin.deadline, held = 0.05, standin.hold("callback")
    press = ada.press("Throw")
    assert not await press.answered()
    await held.met.wait()
    held.lift()
    await standin.settle()
    assert standin.sent(f"{press.token}/callback")[0].error == 10062


async def test_what_is_sent_while_the_gateway_is_down_arrives_when_it_resumes(standin, ada):
    dropping = asyncio.create_task(standin.gateway.drop())
    await asyncio.sleep(0)
    assert "1 thrown" in await ada.press("Throw")
    await dropping
    assert (standin.gateway.identified, standin.gateway.resumed) == ([0], [0])


async def test_an_injected_rate_limit_is_retried(standin, ada):
    standin.fail("callback", 429)
    press = await ada.press("Throw")
    assert [request.error for request in standin.sent(press.token)] == [429, None]


async def test_a_user_install_allows_five_follow_ups_and_no_ordinary_send(standin, bot):
    ada, ben = standin.player("Ada"), standin.player("Ben")
    channel = standin.dm(ada, ben)
    started = await ada.slash("tally", partner=ben)
    for _ in range(5 - len(started.follow_ups)):
        await webhook(bot, started).send("More.")
    with pytest.raises(discord.HTTPException, match="40094"):
        await webhook(bot, started).send("Too many.")
    with pytest.raises(discord.Forbidden, match="50001"):
        await bot.get_partial_messageable(channel.id).send("Hello.")


async def test_an_archived_thread_refuses_edits_until_a_message_reopens_it(bot, ada):
    thread = ada.channel.thread()
    message = await bot.get_partial_messageable(thread.id).send("First.")
    thread.archive()
    with pytest.raises(discord.HTTPException, match="50083"):
        await message.edit(content="Second.")
    ada.at(thread).say("Back again.")
    await message.edit(content="Second.")
    assert thread.history()[0].text == "Second."


async def test_a_thread_from_a_message_shares_its_id_and_opens_with_a_pointer_to_it(bot, ada):
    post = ada.say("A door.")
    thread = await bot.fetch_channel(ada.public_thread(on=post).id)
    [starter] = [message async for message in thread.history()]
    assert (starter.type, starter.content) == (discord.MessageType.thread_starter_message, "")
    assert thread.id == starter.reference.message_id == post.id


async def test_the_bot_learns_of_a_private_thread_only_when_a_mention_adds_it(standin, bot, ada):
    thread, guild = ada.private_thread(with_bot=False), bot.get_guild(ada.channel.guild.id)
    with pytest.raises(discord.Forbidden, match="50001"):
        await bot.fetch_channel(thread.id)
    assert not [*guild.threads, *await guild.active_threads()]
    ada.at(thread).say(bot.user.mention)
    await standin.until(lambda: guild.get_thread(thread.id))
    assert [each.id for each in await guild.active_threads()] == [thread.id]


async def test_archived_threads_leave_the_cache_and_are_listed_a_page_at_a_time(standin, bot, ada):
    threads, private = [ada.public_thread(str(number)) for number in range(101)], ada.private_thread()
    for thread in (*threads, private, ada.private_thread(with_bot=False)):
        thread.archive()
    await ada.press("Throw")
    channel = bot.get_channel(ada.channel.id)
    assert not channel.threads
    assert [t.id async for t in channel.archived_threads(limit=None)] == [t.id for t in reversed(threads)]
    assert len(standin.sent("/threads/archived/public")) == 2
    assert [t.id async for t in channel.archived_threads(private=True, joined=True)] == [private.id]
    with pytest.raises(discord.Forbidden, match="50013"):
        await anext(channel.archived_threads(private=True))


async def test_a_forum_can_require_a_tag_and_a_post_holds_its_first_message(bot, ada):
    stories = ada.channel.guild.forum("Romance", require_tag=True)
    await ada.press("Throw")
    forum = bot.get_channel(stories.id)
    with pytest.raises(discord.HTTPException, match="40067"):
        await forum.create_thread(name="Ours", content="Hello")
    post, first = await forum.create_thread(name="Ours", content="Hello", applied_tags=forum.available_tags)
    assert post.id == first.id
    assert [(list(each.tags), each.transcript()) for each in stories.threads] == [(["Romance"], "Hello")]


async def test_uploads_are_kept(bot, ada, tmp_path):
    (tmp_path / "die.png").write_bytes(b"\x89PNG")
    await bot.get_partial_messageable(ada.channel.id).send(file=discord.File(tmp_path / "die.png"))
    assert ada.channel.history()[-1].files == {"die.png": b"\x89PNG"}


async def test_a_request_that_is_cut_off_is_dropped_quietly(standin):
    _, writer = await asyncio.open_connection("127.0.0.1", int(standin.url.rpartition(":")[2]))
    writer.write(b"POST /api/v10/channels/1/messages HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
    await asyncio.sleep(0.05)
    writer.close()
    await asyncio.sleep(0.05)
    assert not standin.requests
