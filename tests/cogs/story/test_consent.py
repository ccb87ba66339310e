import pytest

from bot.games.breaking_the_ice.turn_state import Turn
from testkit.romance import seat_couple
from tests.cogs.story.writing import (
    agree,
    allow_history,
    begin_adventure,
    gathered,
    history_requests,
    in_files,
    menu,
    stored,
    switch_message_content,
)
from tests.support.adventure import create, create_npcs
from tests.support.club import text_of

QUESTION = "May I keep your posts"
NOT_KEPT = "**not** being kept"


async def test_a_romance_opens_with_one_question_that_each_partner_answers_in_one_press(club):
    await club.ada.slash("date start", partner=club.ben)
    assert (await club.ben.press("Accept")).public.count(QUESTION) == 1
    assert "You have said yes" in (await club.ben.press("Keep my posts")).private
    assert "has not answered" in await club.cleo.slash("table story")
    assert "no seat" in (await club.cleo.press("Keep my posts")).private
    await club.ada.press("Keep my posts")
    assert "Keep my posts" not in club.transcript()


async def test_a_game_in_a_thread_asks_in_the_thread(club):
    await club.ada.slash("adventure start", where="thread")
    [thread] = club.channel.threads
    assert QUESTION not in club.transcript()
    assert QUESTION in club.transcript(thread)
    assert "You have said yes" in await club.ada.at(thread).press("Keep my posts")


async def test_a_player_is_asked_in_private_with_their_first_character_only(club):
    assert QUESTION in (await club.ada.slash("adventure start")).public
    await club.ada.press("Keep my posts")
    assert QUESTION not in await create_npcs(club.ada, "Eel-man", 2, 12, 6)
    assert QUESTION in (await create(club.ben, "Wren", 10, 8)).private
    assert QUESTION not in await create(club.ben, "Wren's dog", 6, 6)
    await club.ben.say("Wren whistles.")
    await club.ben.press("Keep my posts")
    assert await stored(club) == ["Wren whistles."]
    assert not any(QUESTION in message.content for message in club.channel.history(viewer=club.ben.member))


async def test_partners_who_passed_the_question_by_are_asked_once_more_at_their_first_move(club):
    await club.ada.slash("date start", partner=club.ben)
    await club.ben.press("Accept")
    assert QUESTION in (await (await club.ada.slash("date next")).fill(genre="Noir")).private
    assert QUESTION in (await club.ben.press("Agree")).private
    assert QUESTION not in await (await club.ben.slash("date next")).fill(name="Jon", colour="rust")


@pytest.mark.parametrize("answer", ["Keep my posts", "Do not keep my posts", None])
async def test_a_partner_is_told_once_a_date_that_their_posts_are_not_kept_until_they_answer(club, answer):
    await seat_couple(club, Turn(1, 4, 0))
    assert NOT_KEPT in (await club.ada.press("Roll Attraction")).private
    if answer:
        assert "You have said" in (await club.ada.press(answer)).private
    assert NOT_KEPT not in await club.ada.press("End the Turn")
    assert (NOT_KEPT in await club.ada.press("End the Date")) is (answer is None)
    assert NOT_KEPT not in club.transcript()


async def test_until_someone_says_yes_the_channel_is_not_even_read(club):
    await begin_adventure(club)
    await club.ben.say("Wren counts the bells.")
    for command in ("table story", "table keepsake", "table export"):
        await club.ben.slash(command)
    assert history_requests(club) == []
    assert await in_files(club, "counts the bells") == []


async def test_a_no_takes_their_words_out_of_the_files_and_a_later_yes_brings_them_back(club, adventure):
    await club.ada.say("Fog lies on the mere.")
    await club.ben.say("Wren counts the bells.")
    await menu(club.ada, "Keep this moment", await club.ben.say("She gets to nine."))
    await club.ben.slash("say", text="Ten, says a voice.")
    texts = await gathered(club)
    assert await in_files(club, *texts) == texts
    assert "Passages deleted: 2" in await club.ben.slash("table story", keep=False)
    assert await in_files(club, *texts) == ["Fog lies on the mere.", "Ten, says a voice."]
    assert "Passages that would go: **1**" in await club.ben.press("Delete the rest too")
    await club.ben.press("Delete them")
    assert await gathered(club) == await in_files(club, *texts) == ["Fog lies on the mere."]
    assert await gathered(club, club.ben) == texts[:3]


async def test_erasure_takes_a_players_passages_and_answer_and_nothing_brings_them_back(club, adventure):
    await club.ada.say("Fog lies on the mere.")
    await club.ben.say("The roof-runner counts the bells.")
    await club.ben.slash("say", text="Ten, says a voice.")
    texts = await gathered(club)
    await club.ben.slash("privacy")
    await club.ben.press("Delete my data")
    await club.ben.press("Delete it all")
    ids = str(club.ben.id), club.ben.id.to_bytes(8)
    assert await gathered(club) == await in_files(club, *texts, *ids) == ["Fog lies on the mere."]


async def test_the_status_names_each_players_answer_and_count(club, adventure):
    await club.ben.say("Wren counts the bells.")
    seen = (await club.cleo.slash("table story")).private
    assert "**Ben**: yes. Passages: 1." in seen
    assert "**Cleo**: has not answered. Passages: 0." in seen
    assert "**Cleo**: no." in await club.cleo.press("Do not keep my posts")


@pytest.mark.parametrize("cause", ["Message Content", "Read Message History"])
async def test_the_opening_says_in_one_line_that_chat_will_not_be_kept_and_what_can_be(club, cause):
    switch_message_content(club, on=cause != "Message Content")
    await allow_history(club, allowed=cause != "Read Message History")
    await club.ada.slash("adventure start")
    [line] = [text_of(message) for message in club.public() if "book" in message.content]
    assert all(words in line for words in ("not kept", cause, "/say", "Keep this moment"))
    assert "\n" not in line
    assert QUESTION not in await create(club.ben, "Wren", 10, 8)
    await agree(club.ada)
    assert cause in await club.ada.slash("table story")
