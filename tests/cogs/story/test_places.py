"""Where chat cannot be read, and what becomes of a story that leaves its channel."""

import pytest

from bot.app import create_bot
from testkit.standin.world import PRIVATE_THREAD
from tests.cogs.story.writing import book_of, gathered
from tests.support.places import download


def page_of(seen):
    [page] = [data for m in seen.messages for name, data in m.files.items() if name.endswith(".html")]
    return page.decode()


@pytest.fixture
async def ada(standin, settings):
    player = standin.player("Ada", standin.guild().channel())
    await standin.attach(create_bot(settings))
    return player


async def test_in_a_dm_the_opening_says_so_and_say_and_kept_moments_make_the_book(standin, ada):
    standin.dm(ada, standin.player("Ben"))
    assert "Chat is not kept for the book in a DM" in (await ada.slash("adventure start")).public
    await ada.slash("say", text="Fog lies on the mere.")
    await ada.message_menu("Keep this moment", ada.say("A bell rings under it."))
    unkept = ada.say("Nobody keeps this.")
    page = page_of(await ada.slash("table keepsake"))
    assert page.index("Fog lies on the mere.") < page.index("A bell rings under it.")
    assert unkept.content not in page
    await ada.message_menu("Keep this moment", unkept)
    assert unkept.content in page_of(await ada.slash("table keepsake"))


async def test_in_a_private_thread_without_the_bot_the_opening_says_how_to_add_it(ada):
    inside = ada.at(ada.channel.thread(kind=PRIVATE_THREAD, owner=ada))
    assert "not in this private thread. Mention me" in (await inside.slash("adventure start")).public


async def test_the_stored_story_outlives_its_channel(ada):
    await ada.slash("adventure start")
    await (await ada.slash("character create")).fill(name="Eel-man", action="6", approach="8")
    await ada.slash("act", type="force", character="Eel-man")
    ada.say("The eel-man lifts the sluice.")
    await ada.slash("table story", keep=True)
    elsewhere = ada.at(ada.channel.guild.channel("elsewhere"))
    ada.channel.delete()
    await elsewhere.slash("table list")
    seen = await elsewhere.press("Keepsake")
    assert "The game's channel is gone" in seen
    assert "The eel-man lifts the sluice." in page_of(seen)


async def test_an_imported_game_keeps_its_passages_and_asks_afresh_about_its_new_channel(club, adventure):
    await club.ada.say("Fog lies on the mere.")
    file = await download(await club.ada.slash("table export"))
    club.channel = club.guild.create_text_channel("elsewhere")
    ada = club.ada.at(club.channel)
    await ada.say("Shall we carry on here?")
    assert "May I keep your posts" in (await ada.slash("table import", file=file)).public
    await ada.say("The fog lifts.")
    assert "The fog lifts." not in (await book_of(ada))[1]
    assert await gathered(club, ada) == ["Fog lies on the mere.", "The fog lifts."]
