"""Claims are made in front of the table, and the real writer of a proxy's post can always take it out."""

import pytest

from tests.story.venue import agree, book, erase, open_own, take_back, where_told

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


async def disown(writer, post):
    await writer.message_menu("Edit the story", post)
    await writer.press("I wrote this")
    await writer.press("Take it out")


async def test_a_post_that_its_real_writer_took_out_stays_out_after_their_erasure(adventure, post):
    await claim(adventure.ben, post)
    await disown(adventure.cleo, post)
    await erase(adventure.cleo)
    await adventure.restart()
    assert await where_told(COINS, adventure.ada) == set()


async def test_an_old_button_does_not_settle_a_dispute(adventure):
    ben, post = adventure.ben, adventure.channel.proxy("Wren", COINS)
    await ben.message_menu("Edit the story", post)
    await disown(adventure.dev, post)
    await ben.press("Leave it out")
    assert "in dispute" in await ben.press("Put it back")
    assert await where_told(COINS, adventure.ada) == set()


async def test_a_claimant_cannot_put_back_the_only_copy_after_a_revocation(adventure, post):
    await claim(adventure.ben, post)
    adventure.channel.purge()
    await adventure.cleo.slash("table story")
    await adventure.cleo.press("The Ferryman")
    await adventure.cleo.press("Revoke it")
    await open_own(adventure.ben, COINS)
    assert "in dispute" in await adventure.ben.press("Put it back")
    assert await where_told(COINS, adventure.ada) == set()


async def test_a_name_that_its_owner_gave_up_passes_on_without_its_posts(adventure, post):
    ben = adventure.ben
    await claim(ben, post)
    await ben.slash("table story", keep=False)
    await ben.press("The Ferryman")
    await ben.press("Revoke it")
    await claim(adventure.ada, adventure.channel.proxy(NAME, "Three, now."))
    assert await adventure.stored() == ["Three, now."]


async def test_undoing_a_gift_does_not_pass_on_the_posts_of_its_time(adventure):
    ben, cleo = adventure.ben, adventure.cleo
    await cleo.slash("table story", keep=False)
    await ben.slash("character give", character="Wren", member=cleo)
    await cleo.press("Take them")
    adventure.channel.proxy("Wren", COINS)
    await cleo.slash("table undo")
    await adventure.restart()
    assert await where_told(COINS, adventure.ada) == set()


@pytest.mark.parametrize("how", ["its menu", "the list", "taking back", "its real writer"])
async def test_what_was_typed_for_a_proxy_leaves_the_story_with_its_post(adventure, how):
    ben = adventure.ben
    ben.say(f"w: {COINS}")
    post = adventure.channel.proxy("Wren", COINS)
    assert (await book(ben)).count(COINS) == 1
    if how == "taking back":
        await take_back(ben, f"1. {COINS}")
    elif how == "its real writer":
        await disown(adventure.cleo, post)
    else:
        await (
            ben.message_menu("Edit the story", post) if how == "its menu" else open_own(ben, f"1. {COINS}")
        )
        await ben.press("Leave it out")
    assert await where_told(COINS, adventure.ada) == set()


async def test_a_revocation_reaches_posts_that_are_left_out(adventure, post):
    await claim(adventure.ben, post)
    await open_own(adventure.ben, COINS)
    await adventure.ben.press("Leave it out")
    await adventure.cleo.press("Revoke the claim")
    await adventure.cleo.press("Revoke it")
    assert await adventure.in_files(COINS) == []
