"""A server's AutoMod can block a user's own install, and Discord can limit a server's uploads."""

import pytest

from tests.faults.room import Room


@pytest.fixture
async def moderated(standin, room):
    moderated = Room(standin, room.engine, standin.guild(has_bot=False).channel())
    await moderated.in_round([moderated.ben, moderated.cleo])
    moderated.channel.guild.blocked_words = ["blast"]
    return moderated


async def test_a_blocked_say_is_not_in_the_story_and_its_text_comes_back(moderated):
    seen = await moderated.ben.slash("say", text="Oh, blast it.")
    assert "AutoMod" in seen.private
    assert "What you wrote\nOh, blast it." in seen.private
    assert await moderated.engine.archive.between(moderated.channel.id) == []


async def test_a_say_that_is_blocked_half_way_leaves_nothing_in_the_channel(moderated):
    assert not (await moderated.ben.slash("say", text="あ" * 3500 + "blast")).public


async def test_a_blocked_record_leaves_a_pointer_to_the_log_and_a_public_panel(moderated):
    await moderated.ben.slash("act", type="force", intent="blast the door")
    assert "blast" not in moderated.channel.transcript()
    assert moderated.saying("AutoMod blocked a message")
    assert "Sir Cleo" in moderated.panels[-1].content


@pytest.mark.parametrize("word", ["Round 1", "Ben"])
async def test_a_blocked_panel_stays_public_without_the_words_and_can_be_played(moderated, word):
    moderated.channel.guild.blocked_words = [word]
    for player in (moderated.cleo, moderated.ben):
        press = await (await player.press("Force", moderated.panels[-1])).fill()
        assert await moderated.made(press) == 1
        assert (await moderated.table()).panel_id == moderated.panels[-1].id


async def test_a_blocked_roll_tells_its_roller_that_nobody_else_saw_it(moderated):
    assert "the others cannot see it" in (await moderated.ben.slash("roll", dice="d6 # blast")).private


@pytest.mark.parametrize("may_send", [True, False])
async def test_where_uploads_are_limited_play_goes_on_without_pictures(room, may_send):
    room.channel.guild.uploads_limited, room.channel.permissions.send_messages = True, may_send
    await room.mid_turn()
    room.ada.say("She turns away.")
    for player, label in ((room.ben, "Bonus die"), (room.ben, "Bonus die"), (room.ada, "End the Turn")):
        assert "could not show" not in await player.press(label)
    assert "3d6" in (await room.ada.slash("roll", dice="3d6")).public
    await room.assert_newest_is_shown()
    assert not [embed for message in room.channel.history() for embed in message.embeds if "image" in embed]


async def test_where_uploads_are_limited_the_words_take_a_pictures_place(room):
    await room.mid_turn()
    assert "Leaves in a month" not in (await room.ada.slash("date sheet")).private
    room.channel.guild.uploads_limited = True
    assert "Leaves in a month" in (await room.ada.slash("date sheet")).private


async def test_where_uploads_are_limited_a_book_is_had_in_a_dm(standin, room):
    room.channel.guild.uploads_limited = True
    await room.mid_turn()
    assert "limited uploads" in (await room.ada.slash("table keepsake")).private
    standin.dm(room.ada)
    await room.ada.slash("table list")
    assert any(message.files for message in (await room.ada.press("1. Keepsake")).messages)


async def test_where_uploads_are_limited_a_long_text_is_still_given_back(room):
    room.channel.guild.uploads_limited = True
    assert (await room.ada.slash("say", text="_" * 3000)).private.count("_") == 3000
