"""A party that splits up, on the real process."""

from tests.story.venue import Venue, agree, book, said, words_in


def was_read(standin, thread):
    """Whether the bot has asked for its history, or for any one of its messages."""
    return any(request.method == "GET" for request in standin.sent(f"/channels/{thread.id}/messages"))


def assert_in_order(text, *passages):
    assert [passage for passage in passages if text.count(passage) != 1] == []
    assert sorted(passages, key=text.index) == list(passages)


async def test_the_book_has_exactly_the_threads_that_joined(standin, database_url):
    venue = Venue(standin, None)
    ada, ben, cleo = venue.ada, venue.ben, venue.cleo
    bot = await standin.run_bot(database_url)
    await venue.begin_adventure()
    await agree(cleo)

    cellar = ben.public_thread("Down the well", on=ada.say("A rope hangs into the dark."))
    ben.at(cellar).say("Wren tests the knot.")
    ada.say("Above, the bell tolls once.")
    assert "now part of the game" in (await ben.at(cellar).slash("act", type="finesse")).public
    tower = cleo.public_thread("Up the belfry")
    await said(cleo.at(tower), "Who rings it?")
    cleo.at(tower).say("Osk counts the steps.")
    aside = ada.private_thread(cleo, name="A whisper")
    cleo.at(aside).say("Osk pockets the key.")
    assert "**not** being kept" in (await cleo.at(aside).slash("act", type="force")).public
    chatter = ben.public_thread("Snacks")
    ben.at(chatter).say("Who is bringing crisps on Friday?")
    venue.dev.at(cellar).say("An onlooker cheers.")
    await ada.slash("table recap")  # It reads what is new, as the bot does within minutes anyway.

    tower.delete()
    assert await bot.stop() == 0
    ben.at(cellar).say("Wren finds the clapper.")
    cellar.archive()
    cleo.at(aside).say("Osk tells nobody.")
    cleo.at(chatter).say("I have a bag of pretzels.")
    await bot.start()
    ada.say("They meet again at dawn.")

    reply = await ben.slash("table keepsake")
    assert f"<#{chatter.id}>" in reply.private
    assert f"<#{aside.id}>" not in reply.private
    first = words_in(reply)
    well = ("A rope hangs into the dark.", "Wren tests the knot.", "Wren finds the clapper.")
    belfry = ("Who rings it?", "Osk counts the steps.")
    whisper = ("Osk pockets the key.", "Osk tells nobody.")
    assert_in_order(first, *well, "Above, the bell tolls once.", *belfry, "They meet again at dawn.")
    assert [name for name in (cellar.name, tower.name, aside.name) if name in first] == [
        cellar.name,
        tower.name,
    ]
    assert not any(words in first for words in whisper)
    assert [was_read(standin, thread) for thread in (cellar, tower, aside)] == [True, True, False]
    assert cellar.archived

    await ada.at(aside).slash("table threads")
    assert "the whole table will read it" in await ada.at(aside).press("Add this thread")
    await ada.at(aside).press("Add it")
    second = await book(ben)
    assert_in_order(second, *well, *belfry, *whisper, "They meet again at dawn.")
    assert aside.name in second
    assert not any(words in first + second for words in (chatter.name, "crisps", "pretzels", "onlooker"))
    assert not was_read(standin, chatter)
    assert await bot.stop() == 0
    assert "ERROR" not in bot.output
