"""Discord fails a message at about 10 KB, whatever its count of characters."""

import re

import pytest

from bot.engine.moves import AddLimits
from bot.games.two_dice import moves
from bot.ui.outgoing import requests
from tests.faults.room import Room, actor_of
from tests.support.markup import OTHER_SCRIPTS, as_read, in_other_script

JAPANESE = in_other_script("Japanese", 3600)


@pytest.fixture(autouse=True)
def no_retries(monkeypatch):
    monkeypatch.setattr(requests, "MOST_SERVER_ERRORS", 1)


def bodies(messages):
    embeds = [embed for message in messages for embed in message.embeds]
    texts = (
        t for e in embeds for t in (e.get("description", ""), *(f["value"] for f in e.get("fields", ())))
    )
    return "".join(as_read("".join(texts)).replace("> ", "").split())


def refused(standin):
    return [request.error for request in standin.requests if request.error]


async def stored(room):
    return [passage.text for passage in await room.engine.archive.between(room.channel.id)]


async def narrated_round(room, script="Japanese"):
    await room.in_round([room.ben, room.cleo])
    for player in (room.ben, room.cleo):
        await player.slash("act", type="force")
    told = [in_other_script(script, 2000, tag) for tag in "AB"]
    await room.engine.play(room.channel.id, actor_of(room.ada), moves.Narrate(tuple(enumerate(told, 1))))
    return ["".join(text.split()) for text in told]


@pytest.mark.parametrize("script", OTHER_SCRIPTS)
async def test_the_longest_say_is_posted_whole_in_any_script_and_is_one_passage(standin, room, script):
    await room.seat_party([room.ben])
    text = in_other_script(script, 4000)
    seen = await room.ben.slash("say", text=text)
    assert bodies(seen.messages) == "".join(text.split())
    assert {message.content for message in seen.messages} == {"**Sir Ben**"}
    assert (await stored(room), refused(standin)) == ([text], [])


async def test_a_say_in_two_messages_is_cut_after_a_sentence_and_taken_back_from_either(room):
    await room.seat_party([room.ben])
    first, second = (await room.ben.slash("say", text=JAPANESE)).messages
    assert bodies([first]).endswith("。")
    await room.ben.message_menu("Edit the story", second)
    await room.ben.press("Take it back")
    await room.ben.press("Delete it")
    assert (room.channel.history(), await stored(room)) == ([], [])


async def test_a_reworded_say_keeps_no_message_of_its_old_words_and_says_if_it_has_outgrown_them(room):
    await room.seat_party([room.ben])
    first, _ = (await room.ben.slash("say", text=JAPANESE)).messages
    await room.ben.message_menu("Edit the story", first)
    await (await room.ben.press("Reword it")).fill(text="Short.")
    assert bodies(room.channel.history()) == "Short."

    await room.ben.message_menu("Edit the story", first)
    assert "only for the start" in await (await room.ben.press("Reword it")).fill(text=JAPANESE)
    assert await stored(room) == [JAPANESE]


@pytest.mark.parametrize("script", ["Japanese", "emoji"])
async def test_a_round_with_two_long_narrations_is_listed_posted_and_logged(standin, room, script):
    told = await narrated_round(room, script)
    assert len((await room.ada.slash("round resolve")).messages) == 1
    await room.ada.press("Post and next Round")
    assert all(text in bodies(room.channel.history()) for text in told)
    assert "Round 2" in room.panel.content
    for command in ("table log", "table recap"):
        assert (await room.ben.slash(command)).private
    assert not refused(standin)


@pytest.mark.parametrize("name", ["Goblin", "港の小鬼" * 10])
async def test_the_narrators_list_of_a_large_fight_is_one_message_a_page(room, name):
    await room.seat_party([room.ben])
    await room.engine.play(room.channel.id, actor_of(room.ada), moves.CreateNpcs(name, 6, 8, count=40))
    await room.ada.slash("round start")
    await room.ada.slash("act", type="force", character=name, intent=JAPANESE[:60])
    assert len((await room.ada.slash("round resolve")).messages) == 1
    [page] = (await room.ada.press(" · ")).messages
    assert page.text.count(f"[Take out {name[:6]}") == 25


async def test_the_fullest_list_of_lines_is_paged_and_each_can_still_be_removed(standin, room):
    await room.romance()
    lines = tuple(in_other_script("Thai", 200, f"L{number}:") for number in range(50))
    await room.engine.play(room.channel.id, actor_of(room.ada), AddLimits(lines, ()))
    [page] = (await room.ada.slash("table safety")).messages
    read = bodies([page])
    while "[More ▶]" in page.text:
        await room.ada.press("More ▶", page)
        read += bodies([page])
    assert all("".join(line.split()) in read for line in lines)
    await room.ada.press("L49:", page)
    assert lines[49] in as_read(room.panel.text)
    assert not refused(standin)


@pytest.mark.parametrize("may_send", [True, False])
async def test_under_a_lower_limit_than_was_thought_a_record_goes_in_smaller_messages(
    standin, room, may_send
):
    told = await narrated_round(room)
    await room.ada.slash("round resolve")
    standin.message_bytes, room.channel.permissions.send_messages = 5000, may_send
    await room.ada.press("Post and next Round")
    assert all(text in bodies(room.channel.history()) for text in told)
    assert "Round 2" in room.panels[-1].content


@pytest.mark.logs_errors
async def test_a_record_that_discord_keeps_failing_gives_way_to_a_pointer_to_the_log(standin, room):
    await room.mid_turn()
    room.ada.say("She turns away.")
    standin.fail("POST /(channels|webhooks)", 500, times=2)
    standin.fail("POST /webhooks", None)
    standin.fail("POST /webhooks", 500)
    await room.ada.press("End the Turn")
    assert room.channel.history()[-2:] == [*room.saying("has what happened"), room.panel]


async def test_a_short_outage_costs_no_record(standin, room):
    await room.mid_turn()
    chat = room.ada.say("She turns away.")
    standin.fail("POST /(channels|webhooks)", 500, times=2)
    await room.ada.press("End the Turn")
    assert room.channel.history() == [chat, *room.saying(", no gain."), room.panel]


async def test_a_users_own_install_keeps_its_last_follow_up_for_the_panel(standin, room):
    room = Room(standin, room.engine, standin.guild(has_bot=False).channel())
    await room.seat_party([room.ben])
    await room.engine.play(room.channel.id, actor_of(room.ada), moves.CreateNpcs("Goblin", 6, 8, count=6))
    await room.ada.slash("round start")
    await room.ada.slash("act", type="force", character="Goblin")
    told = tuple((goblin, in_other_script("Japanese", 2000, f"G{goblin}")) for goblin in range(2, 8))
    await room.engine.play(room.channel.id, actor_of(room.ada), moves.Narrate(told))
    await room.ada.slash("round resolve")
    await room.ada.press("Post and next Round")
    assert "brings the rest" in room.panels[-1].content
    await room.ada.slash("table show")
    assert all(text in bodies(room.channel.history()) for _, text in told)
    assert "brings the rest" not in room.panels[-1].content


async def test_bars_in_code_do_not_uncover_a_spoiler_that_is_cut_in_two(room):
    await room.seat_party([room.ben])
    for message in (await room.ben.slash("say", text=f"`a||b` ||{'秘' * 3500}||")).messages:
        assert "秘" in bodies([message])
        assert "秘" not in re.sub(r"`[^`]+`|\|\|.+?\|\|", "", bodies([message]))


async def test_a_record_waits_whole_while_discord_fails_everything(standin, room):
    await room.mid_turn()
    room.ada.say("She turns away.")
    standin.fail("POST /(channels|webhooks)", 500, times=3)  # The record both ways, and then the pointer.
    await room.ada.press("End the Turn")
    await room.ben.slash("table show")
    assert room.channel.history()[-2:] == [*room.saying(", no gain."), room.panel]
    assert not room.saying("has what happened")
