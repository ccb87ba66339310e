"""Marked talk stays out of the book, and whatever was wrongly taken for it can be put back for good."""

from dataclasses import replace

from tests.story.venue import agree, book, open_own, said, where_told

SWITCH = "Wren finds the switch.\nOFF: the lamps die one by one."


async def stored_by_older_rules(adventure, text):
    """Ben's post, with all of its words in storage."""
    post = adventure.ben.say(text)
    await adventure.ben.message_menu("Keep this moment", post)
    archive, table = adventure.engine.archive, await adventure.table()
    kept = await archive.passage(table.id, post.id)
    await archive.save(table.id, [(kept, replace(kept, text=text, source="chat", verbatim=False))])
    return post


async def test_talk_that_was_stored_earlier_is_not_told_and_outlives_a_reading_and_a_purge(adventure):
    ben = adventure.ben
    posts = [await stored_by_older_rules(adventure, text) for text in ("!cast wildly", SWITCH)]
    await agree(ben)
    assert await adventure.stored() == ["!cast wildly", SWITCH]
    assert await where_told("wildly", ben) == await where_told("lamps", ben) == {"export"}
    adventure.channel.purge(posts)
    await adventure.keep_up()
    assert "all of it looks like table talk" in await open_own(ben, "!cast")
    await ben.press("Keep all of it")
    assert await where_told("!cast wildly", ben) == {"keepsake", "recap", "export"}


async def test_a_line_that_is_put_back_stays_through_an_edit_a_leaving_out_and_an_import(adventure):
    ben = adventure.ben
    post = ben.say(SWITCH)
    assert "Part of it is left out" in await ben.message_menu("Edit the story", post)
    assert "All of it is in the story" in await ben.message_menu("Keep this moment", post)
    post.edit(f"{SWITCH} Dark.")
    await ben.message_menu("Edit the story", post)
    await ben.press("Leave it out")
    await ben.press("Put it back")
    await agree(ben)
    await adventure.carry_over(adventure.ada)
    assert await where_told("one by one. Dark.", adventure.ada) == {"keepsake", "recap", "export"}


async def test_one_keep_puts_back_an_aside_of_a_post_that_is_in_the_story(adventure):
    await adventure.ben.message_menu("Keep this moment", adventure.ben.say("It reads ((CLOSED)) in chalk."))
    assert await adventure.stored() == ["It reads ((CLOSED)) in chalk."]


async def test_an_aside_of_any_other_post_is_kept_at_the_second_asking_and_can_be_left_out_again(adventure):
    ben = adventure.ben
    await ben.slash("table story", keep=False)
    post = ben.say("The sign reads ((CLOSED)) in chalk.")
    assert "((CLOSED))" in await ben.message_menu("Keep this moment", post)
    assert await adventure.stored() == ["The sign reads in chalk."]
    await ben.message_menu("Keep this moment", post)
    assert "((CLOSED))" in await book(ben)
    await ben.message_menu("Edit the story", post)
    await ben.press("Leave out its table talk")
    assert "The sign reads in chalk." in await book(ben)


async def test_a_say_loses_only_its_asides_until_they_are_put_back(adventure):
    ben = adventure.ben
    await said(ben, "(sorry, wrong door)")
    message = await said(ben, "Open up. ((knock))")
    assert "(sorry, wrong door)" in (page := await book(ben))
    assert "knock" not in page
    await ben.message_menu("Keep this moment", message)
    assert "((knock))" in await book(ben)
