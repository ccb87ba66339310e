"""Claims are made in front of the table, and the real writer of a proxy's post can always take it out."""

import pytest

from tests.story.venue import agree, book

NAME, COINS = "The Ferryman | he/him", "Two coins, he says."


@pytest.fixture
def post(adventure):
    return adventure.channel.proxy(NAME, COINS)


async def claim(person, post):
    await person.message_menu("Edit the story", post)
    return await person.press("Claim this name")


async def test_a_claim_is_announced_and_makes_the_posts_the_claimants(adventure, post):
    assert "claim the name" in await adventure.ben.message_menu("Keep this moment", post)
    assert "**Ben** claims the proxy name" in (await claim(adventure.ben, post)).public
    [passage] = await adventure.engine.archive.between((await adventure.table()).id)
    assert (passage.text, passage.name, passage.speaker) == (COINS, "Ben", "The Ferryman")


async def test_any_player_revokes_a_claim_and_its_posts_go_for_good(adventure, post):
    await claim(adventure.ben, post)
    assert "no seat" in await adventure.dev.press("Revoke the claim")
    await adventure.cleo.press("Revoke the claim")
    assert "**Cleo** revoked the claim of **Ben**" in (await adventure.cleo.press("Revoke it")).public
    await claim(adventure.ada, adventure.channel.proxy(NAME, "Three, now."))
    await agree(adventure.ben)
    assert await adventure.in_files(COINS) == []


async def test_a_name_that_its_owner_has_claimed_is_theirs_alone(adventure, post):
    ben, cleo = adventure.ben, adventure.cleo
    await ben.message_menu("Edit the story", post)
    await cleo.slash("table story", keep=False)
    await claim(cleo, post)
    assert "counts as Cleo's already" in await ben.press("Claim this name")
    await ben.press("Revoke the claim")
    assert "it stays theirs" in await ben.press("Revoke it")
    assert COINS not in await book(ben)


@pytest.mark.parametrize("writer", ["cleo", "dev"])
async def test_the_real_writer_takes_a_post_out_with_or_without_a_seat(adventure, post, writer):
    await claim(adventure.ben, post)
    writer = getattr(adventure, writer)
    await writer.message_menu("Edit the story", post)
    await writer.press("I wrote this")
    assert f"**{writer.name}** wrote" in (await writer.press("Take it out")).public
    await agree(adventure.ben)
    await adventure.ben.message_menu("Keep this moment", post)
    assert await adventure.in_files(COINS) == []


async def test_a_proxys_reply_brings_no_word_of_what_it_quotes(adventure):
    quoted = adventure.cleo.say("Osk has a secret.")
    link = f"https://discord.com/channels/{adventure.guild.id}/{adventure.channel.id}/{quoted.id}"
    adventure.channel.proxy("Wren", f"> Osk has a secret.\n@Cleo - [jump]({link})\nWren nods.")
    await adventure.keep_up()
    assert await adventure.stored() == ["Wren nods."]
