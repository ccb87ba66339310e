"""Forwards, covered files, invitations and voice channels, as real Discord gives them."""

import math

import pytest

from testkit.standin.world import VOICE
from tests.story.venue import agree, book, where_told

DRAFT = "Wren wades into the mere."
NOT_KEPT = "Forwarded messages that are not in the story"


@pytest.fixture
def forward(adventure):
    return adventure.ben.forward(adventure.ben.at(adventure.guild.channel("drafts")).say(DRAFT))


async def test_a_forward_is_not_gathered_and_the_book_says_so_until_its_poster_keeps_it(adventure, forward):
    ben = adventure.ben
    seen = await ben.slash("table keepsake")
    assert NOT_KEPT in seen
    assert f"/{forward.id}" in seen
    assert await adventure.in_files(DRAFT) == []
    assert "because it was forwarded" in await ben.message_menu("Edit the story", forward)
    assert "as your own words" in await ben.message_menu("Keep this moment", forward)
    assert NOT_KEPT not in await ben.slash("table story")
    await adventure.restart()
    assert DRAFT in await book(ben)


@pytest.mark.parametrize("how", ["left out", "deleted"])
async def test_a_forward_that_is_left_out_or_deleted_is_no_longer_mentioned(adventure, forward, how):
    assert NOT_KEPT in await adventure.ben.slash("table story")
    if how == "deleted":
        forward.delete()
    else:
        await adventure.ben.message_menu("Edit the story", forward)
        await adventure.ben.press("Leave it out")
    assert NOT_KEPT not in await adventure.ben.slash("table story")


async def test_nobody_else_can_make_a_forward_its_posters_words(adventure, forward):
    assert "Only the player who forwarded it" in await adventure.ada.message_menu("Keep this moment", forward)
    assert await adventure.in_files(DRAFT) == []


async def test_a_forward_does_not_get_round_another_players_no(adventure):
    await adventure.cleo.slash("table story", keep=False)
    forward = adventure.ben.forward(adventure.cleo.say("Osk has a secret."))
    assert "Keep the original" in await adventure.ben.message_menu("Keep this moment", forward)
    assert await where_told("Osk has a secret.", adventure.ben) == set()


async def test_a_kept_forward_outlasts_message_content_being_switched_off(adventure, forward):
    await adventure.ben.message_menu("Keep this moment", forward)
    adventure.standin.application["flags"] = 0
    await adventure.restart()
    assert "has not switched Message Content on" in await adventure.ben.slash("table keepsake")
    assert await adventure.stored() == [DRAFT]


async def test_a_sticker_without_message_content_does_not_cost_its_post_the_words(adventure):
    sticker = {"id": "1", "name": "Wave", "format_type": 1}
    adventure.channel.post({"content": DRAFT, "sticker_items": [sticker]}, author=adventure.ben.payload)
    await adventure.keep_up()
    adventure.standin.application["flags"] = 0
    await adventure.restart()
    assert DRAFT in await book(adventure.ben)


async def test_an_invitation_to_an_activity_is_no_sign_that_message_content_is_off(adventure):
    """The host switches it on while the bot runs, and Discord then fails to say so."""
    standin = adventure.standin
    standin.application["flags"] = 0
    await adventure.restart()
    del standin.application["flags"]
    standin.fail("GET .*/applications/@me", 50001, times=math.inf)
    adventure.ben.invite_to_activity()
    assert "Message Content" not in await adventure.ben.slash("table keepsake")


@pytest.mark.parametrize("name", ["the-killer.png", "SPOILER_the-killer.png"])
async def test_a_covered_files_name_is_covered_with_or_without_the_prefix(adventure, name):
    adventure.ben.attach_covered(name)
    assert "the-killer" not in await book(adventure.ben)
    assert r"||the-killer\.png|| is not in the book" in await adventure.ben.press("Pictures")


async def test_in_a_voice_channel_the_missing_permission_is_connect(venue):
    venue.move_to(venue.guild.channel("tavern", VOICE))
    await venue.begin_adventure()
    assert "in a voice channel I need Connect" in venue.channel.transcript()
    venue.ben.say(DRAFT)
    assert "I need Connect" in await venue.from_list(venue.ben, "Keepsake")
    venue.channel.permissions.connect = True
    await agree(venue.ben)
    assert await venue.stored() == [DRAFT]
