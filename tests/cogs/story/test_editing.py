from bot.games.breaking_the_ice.stages import Opening
from testkit.romance import seat_couple
from tests.cogs.story.writing import agree, gathered, in_files, menu, passages, proxy, stored
from tests.support.club import text_of


async def test_a_moment_is_kept_privately_once_and_in_its_place_with_no_yes(club, adventure):
    long = await club.cleo.say("Osk prays.")
    club.env.backend.get_message(club.channel.id, long.id).content = text = "Osk prays. " * 363 + "Selah!!"
    await club.ben.say("Wren waits.")
    await club.ben.slash("act", type="force")
    seen = await menu(club.ben, "Keep this moment", long)
    assert "are in the story" in seen.private
    assert not seen.public
    assert "already" in await menu(club.ada, "Keep this moment", long)
    assert len(text) == 4000
    assert await gathered(club) == [text, "Wren waits."]


async def test_a_moment_can_be_kept_after_the_ending_and_after_another_game_has_begun(club, adventure):
    moment, first = await club.cleo.say("Osk rings the bell."), await club.table()
    await club.ada.slash("table end")
    await club.ada.press("End the game")
    await club.ben.slash("adventure start")
    await menu(club.cleo, "Keep this moment", moment)
    assert await stored(club) == []
    assert await stored(club, first) == ["Osk rings the bell."]


async def test_only_players_keep_moments_and_only_of_players_who_have_not_said_no(club, adventure):
    dev = club.player("Dev")
    assert "table's players" in await menu(club.ada, "Keep this moment", await dev.say("Heckling"))
    assert "no seat" in await menu(dev, "Keep this moment", await club.cleo.say("Osk prays."))
    await club.cleo.slash("table story", keep=False)
    own = await club.cleo.say("Osk weeps.")
    assert "only they can keep one" in await menu(club.ada, "Keep this moment", own)
    await menu(club.cleo, "Keep this moment", own)
    assert await stored(club) == ["Osk weeps."]


async def test_its_author_or_the_narrator_leaves_a_post_out_and_puts_it_back(club, adventure):
    post = await club.ben.say("Pizza is here.")
    await gathered(club)
    assert "Only its author or Ada" in await menu(club.cleo, "Edit the story", post)
    await menu(club.ada, "Edit the story", post)
    await club.ada.press("Leave it out")
    assert await gathered(club) == await in_files(club, "Pizza is here.") == []
    assert "left out" in await menu(club.ben, "Edit the story", post)
    await club.ben.press("Put it back")
    assert await gathered(club) == ["Pizza is here."]


async def test_a_post_that_was_deleted_cannot_be_put_back_and_the_answer_says_why(club, adventure):
    post = await club.ben.say("Pizza is here.")
    await menu(club.ben, "Edit the story", post)
    await club.ben.press("Leave it out")
    await club.ben.member.delete(post)
    assert "has been deleted" in (await club.ben.press("Put it back")).text
    assert await gathered(club) == []


async def test_a_say_is_reworded_and_taken_back_in_the_channel_too(club, adventure):
    [said] = (await club.ben.slash("say", text="I am nto afraid.")).messages
    assert "Reword" not in await menu(club.ada, "Edit the story", said)
    await menu(club.ben, "Edit the story", said)
    await (await club.ben.press("Reword it")).fill(text="I am not afraid.")
    assert "I am not afraid." in text_of(club.public()[-1])
    assert await gathered(club) == ["I am not afraid."]
    await menu(club.ben, "Edit the story", said)
    assert "could never gather it again" in await club.ben.press("Take it back")
    assert await stored(club) == ["I am not afraid."]
    await club.ben.press("Delete it")
    assert "afraid" not in club.transcript()
    assert await in_files(club, "afraid") == []


async def test_a_say_that_was_left_out_comes_back_or_goes_with_the_rest_after_a_no(club, adventure):
    await club.ben.slash("say", text="Hello.")
    [said] = (await club.ben.slash("say", text="I am afraid.")).messages
    await menu(club.ben, "Edit the story", said)
    await club.ben.press("Leave it out")
    assert await stored(club) == ["Hello."]
    await club.ben.press("Put it back")
    assert await stored(club) == ["Hello.", "I am afraid."]
    await menu(club.ben, "Edit the story", said)
    await club.ben.press("Leave it out")
    await club.ben.slash("table story", keep=False)
    await club.ben.press("Delete the rest too")
    await club.ben.press("Delete them")
    assert await in_files(club, "Hello.", "afraid") == []


async def test_the_guide_awards_a_die_for_a_proxys_post_or_a_say_and_a_no_leaves_no_quotation(club):
    await seat_couple(club, Opening())
    await club.ben.press("Ada opens")
    await agree(club.ada)
    await club.ada.press("Roll Attraction")
    assert "whose Turn it is" in await menu(club.ben, "Award Bonus die", await proxy(club, "Jon", "He nods."))
    await menu(club.ben, "Award Bonus die", await proxy(club, "Mara", "She brings warm bread."))
    [said] = (await club.ada.slash("say", text="Still hot, she says.")).messages
    await menu(club.ben, "Award Bonus die", said)
    assert len((await club.table()).state.stage.bonus) == 2
    assert [passage.speaker for passage in await passages(club)] == ["Mara", "Mara"]
    await club.ada.slash("table story", keep=False)
    assert await in_files(club, "warm bread") == []
