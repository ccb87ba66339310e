"""`tableside run` plays each game, with chat, to its book: through a purge, a restart and a ban."""

from testkit.standin.evening import Evening
from tests.cogs.story.writing import told
from tests.story.venue import Venue, agree, book, said, words_in
from tests.support.adventure import create_npcs

CHATTER = ["is this too much?", "kettle is on", "Do not mind me."]


def chat(first, second, onlooker, scene):
    """Gives what of it is story."""
    story = [f"In scene {scene} the ferry is late.", f"In scene {scene} the rope falls short."]
    first.say(f"{story[0]} (({CHATTER[0]}))")
    second.say(f"// {CHATTER[1]}")
    onlooker.say(CHATTER[2])
    second.say("A slip of the thumb").edit(story[1])
    return story


async def test_both_games_reach_their_books(standin, database_url):
    evening, venue = Evening(standin), Venue(standin, None)
    bot = await standin.run_bot(database_url)
    couple, party = (evening.ada, evening.ben), (venue.ada, venue.ben)
    onlooker = standin.player("Dev", evening.channel)

    await evening.begin()
    await agree(*couple)
    await evening.play_until("Turn 1")
    romance = chat(*couple, onlooker, 1)
    await venue.begin_adventure()
    await agree(venue.cleo)
    await create_npcs(venue.ada, "Eel-man", 1, 12, 6)
    adventure = [*chat(*party, venue.dev, 1), venue.cleo.say("Osk prays.").content, "You are late."]
    await said(venue.ada, adventure[-1], character="Eel-man")
    await venue.cleo.slash("act", type="force")
    for player in (evening.ada, venue.ada):  # It reads the channel, as the bot does within minutes anyway.
        await player.slash("table recap")

    evening.channel.purge()
    venue.channel.purge(in_bulk=False)
    venue.guild.ban(venue.cleo)
    before_her_ban = list(adventure)
    assert await bot.stop() == 0
    romance += chat(*couple, onlooker, 2)
    adventure += chat(*party, venue.dev, 2)
    await bot.start()

    await evening.ada.slash("date next")
    await evening.play_until("Date 3")
    romance += chat(*couple, onlooker, 3)
    await evening.play_until()
    adventure += chat(*party, venue.dev, 3)
    await venue.ben.slash("act", type="finesse")
    await venue.end()
    evening.channel.guild.ban(evening.ben)

    assert told(await book(evening.ada), romance + CHATTER) == romance
    assert told(words_in(await venue.from_list(evening.ben, "Keepsake")), romance + CHATTER) == romance
    assert told(await book(venue.ben), adventure + CHATTER) == adventure
    assert told(words_in(await venue.from_list(venue.cleo, "Keepsake")), adventure) == before_her_ban
    assert told(await book(onlooker), romance) == told(await book(venue.dev), adventure) == []
    assert await bot.stop() == 0
    assert "ERROR" not in bot.output
