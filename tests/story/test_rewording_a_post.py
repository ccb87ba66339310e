"""A writer rewords any passage of theirs, wherever they are."""

from tests.story.venue import agree, book, said, where_told, words_in

TYPO, MENDED = "Wren rigns the bell.", "Wren rings the bell."


async def reword(person, text=MENDED):
    return await (await person.press("Reword it")).fill(text=text)


async def reword_from_afar(adventure, person, words):
    afar = adventure.in_dm(person)
    await adventure.from_list(person, "Yes or no")
    await afar.press("My passages")
    await afar.press(words)
    return await reword(afar)


async def test_a_rewording_outlasts_edits_readings_and_an_import_and_a_no_asks_first(adventure):
    ben = adventure.ben
    post = ben.say(TYPO)
    assert "Reword" not in await adventure.ada.message_menu("Edit the story", post)
    await ben.message_menu("Edit the story", post)
    assert "Editing the post no longer changes" in await reword(ben)
    post.edit("Wren leaves.")
    await agree(ben)
    assert "already" in await adventure.ada.message_menu("Keep this moment", post)
    await ben.message_menu("Edit the story", post)
    await ben.press("Leave it out")
    await ben.press("Put it back")
    assert "never gather **1**" in await ben.slash("table story", keep=False)
    await adventure.import_here()
    await agree(ben)
    assert await where_told(MENDED, adventure.ada) == {"keepsake", "recap", "export"}
    await ben.message_menu("Edit the story", post)
    await ben.press("Use the post's words")
    await ben.press("Delete the rewording")
    assert await adventure.stored() == ["Wren leaves."]


async def test_a_post_is_reworded_in_a_pause_but_a_say_waits(adventure):
    ben = adventure.ben
    post, message = ben.say(TYPO), await said(ben, "Hello.")
    await adventure.cleo.slash("table pause")
    await ben.message_menu("Edit the story", message)
    assert "The game is paused" in await ben.press("Reword it")
    await ben.message_menu("Edit the story", post)
    await reword(ben)
    assert await adventure.stored() == [MENDED, "Hello."]
    assert MENDED not in adventure.channel.transcript()


async def test_someone_banned_rewords_a_say_and_nothing_reaches_the_channel(adventure):
    ben = adventure.ben
    await said(ben, TYPO)
    adventure.guild.ban(ben)
    await said(adventure.ada, "A later word.")
    assert MENDED in await reword_from_afar(adventure, ben, TYPO)
    assert MENDED not in adventure.channel.transcript()
    theirs = words_in(await adventure.from_list(ben, "Keepsake"))
    assert (MENDED in theirs, "A later word." in theirs) == (True, False)
    assert MENDED in await book(adventure.ada)


async def test_a_rewording_after_the_channel_has_gone_is_in_everyones_book(adventure):
    adventure.ben.say(TYPO)
    await adventure.end()
    await adventure.keep_up()
    adventure.channel.delete()
    await adventure.heard()
    await reword_from_afar(adventure, adventure.ben, TYPO)
    for reader in (adventure.ada, adventure.ben):
        assert MENDED in words_in(await adventure.from_list(reader, "Keepsake"))
