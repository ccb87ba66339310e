"""Invitations under the rules that only the stand-in keeps: AutoMod, age restriction and races."""

import asyncio

import pytest

from bot.app import Tableside
from bot.store.queries.servers import ServerStore
from testkit.by_post import to_first_turn
from tests.faults.room import Room

PITCH = "Two lighthouse keepers, and a blast of the foghorn"


@pytest.fixture
async def room(standin, settings, features):
    return Room(standin, (await standin.attach(Tableside(settings, features))).services.engine)


async def games_go_to(room, forum, **more):
    await ServerStore(room.engine.database).change(forum.guild.id, channel_id=forum.id, **more)


async def test_a_romance_is_invited_with_a_pitch_accepted_into_a_forum_post_and_played_to_its_first_turn(
    room,
):
    forum = room.channel.guild.forum("Romance", require_tag=True)
    await games_go_to(room, forum, tag_id=forum.tags["Romance"])
    await room.ada.slash("date start", pitch=PITCH)
    await room.ben.slash("table list")
    assert PITCH in (await room.ben.press("Open invitations")).private
    await room.ben.press("I'll play")
    await room.ada.press("Play with Ben")
    [post] = forum.threads
    assert PITCH in post.history()[0].text
    await to_first_turn(room.ada.at(post), room.ben.at(post), pasted=True, chat=False)
    assert "Date 1, Turn 1" in post.history()[-1].text


async def test_a_pitch_from_an_age_restricted_channel_is_neither_listed_nor_repeated_outside_one(room):
    guild = room.channel.guild
    adult, forum = guild.channel("after-dark", nsfw=True), guild.forum()
    await games_go_to(room, forum)
    ada, ben = room.ada.at(adult), room.ben.at(adult)
    await ada.slash("date start", pitch=PITCH)
    await ada.at(adult.thread(owner=ada)).slash("date start", pitch=PITCH)
    assert "Open invitations" not in await room.ben.slash("table list")
    await ben.slash("table list")
    assert (await ben.press("Open invitations")).private.count(PITCH) == 2
    await ben.press("I'll play")
    await ada.press("Play with Ben")
    assert PITCH in adult.transcript()
    assert PITCH in (await ada.slash("date start", partner=ada, pitch=PITCH)).private
    assert [PITCH in post.transcript() for post in forum.threads] == [False, False]


async def test_a_pitch_that_automod_blocks_is_handed_back(standin, room):
    room = Room(standin, room.engine, standin.guild(has_bot=False).channel())
    room.channel.guild.blocked_words = ["blast"]
    for options in ({}, {"partner": room.ben}, {"partner": room.ada}):
        seen = await room.ada.slash("date start", pitch=PITCH, **options)
        assert f"What you wrote\n{PITCH}" in seen.private
    assert PITCH not in room.channel.transcript()
    assert await room.engine.at(room.channel.id)


async def test_of_two_who_answer_at_once_one_is_told_and_a_double_tap_makes_one_thread(room):
    await room.ada.slash("date start", pitch=PITCH)
    answers = await asyncio.gather(room.ben.press("I'll play"), room.cleo.press("I'll play"))
    assert sorted("just been answered" in each.private for each in answers) == [False, True]
    await asyncio.gather(room.ada.press("Play with"), room.ada.press("Play with"))
    assert len(room.channel.threads) == 1


async def test_of_two_invitations_to_play_here_that_are_accepted_at_once_one_gets_a_thread(room):
    presses = []
    for guest in (room.ben, room.cleo):
        await room.ada.slash("date start", partner=guest)
        presses.append(guest.press("Accept", guest.find("Accept")[0]))
    await asyncio.gather(*presses)
    [thread] = room.channel.threads
    assert await room.engine.at(thread.id)
    assert await room.engine.at(room.channel.id)


async def test_invitations_that_are_made_at_once_keep_to_the_limit(room):
    await asyncio.gather(*(room.ada.slash("date start") for _ in range(5)))
    assert room.channel.transcript().count("looking for") == 3


async def test_a_title_from_an_age_restricted_channel_is_handed_back_and_names_no_post(room):
    adult, forum = room.channel.guild.channel("after-dark", nsfw=True), room.channel.guild.forum()
    await games_go_to(room, forum)
    assert PITCH in (await room.ada.at(adult).slash("adventure start", title=PITCH)).private
    [post] = forum.threads
    assert post.name == "Two Dice"
    assert PITCH not in post.transcript()


async def test_an_adult_import_makes_no_post_in_an_open_forum_and_stays_in_an_adult_channel(room):
    guild = room.channel.guild
    ada, adult, forum = room.ada.at(guild.channel(nsfw=True)), guild.channel(nsfw=True), guild.forum()
    await ada.slash("adventure start")
    await ada.slash("table safety")
    await ada.press("Rated R")
    [file] = (await ada.slash("table export")).messages[0].files.items()
    await games_go_to(room, forum)
    assert "age-restricted" in (await room.ada.slash("table import", file=file)).private
    await ada.at(adult).slash("table import", file=file)
    assert await room.engine.at(adult.id)
    assert not forum.threads
