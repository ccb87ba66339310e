"""Claims are made in front of the table, and the real writer of a proxy's post can always take it out."""

import pytest

from bot.store.queries.story.writers import Claim
from tests.story.venue import agree, book, erase, open_own, take_back, where_told
from tests.support.adventure import create_npcs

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


@pytest.mark.parametrize("trouble", ["a restart", "no history", "a deleted post"])
async def test_a_name_that_no_button_could_hold_is_claimed_despite(adventure, trouble):
    name = "Ferryman" * 10
    post = adventure.channel.proxy(name, COINS)
    await adventure.ben.message_menu("Edit the story", post)
    if trouble == "a restart":
        await adventure.restart()
    elif trouble == "no history":
        adventure.channel.permissions.read_message_history = False
    else:
        post.delete()
    assert f"claims the proxy name **{name}**" in (await adventure.ben.press("Claim this name")).public


async def test_a_name_that_is_both_forgotten_and_gone_from_the_channel_is_asked_for_again(adventure, post):
    await adventure.ben.message_menu("Edit the story", post)
    post.delete()
    await adventure.restart()
    seen = await adventure.ben.press("Claim this name")
    assert "Choose Edit the story again" in seen.private
    assert not seen.public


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
    await agree(cleo)
    assert COINS in await book(ben)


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


async def test_tagged_names_and_those_that_pluralkit_pads_go_to_their_characters(adventure):
    for name in ("Clyde", "Discordia", "Q"):
        await create_npcs(adventure.ada, name, 1, 6, 6)
    for name in ("Clyde", "Discordia", "Q", "[Osk] Wren", "『Wren』", "[Wren] Stranger"):
        adventure.dev.say_through_pluralkit(name, COINS)
    adventure.dev.say_through_pluralkit("Wren", COINS, repeated=True)
    await adventure.keep_up()
    passages = await adventure.engine.archive.between((await adventure.table()).id)
    told = [f"{each.name}: {each.speaker}" for each in passages]
    assert told == ["Ada: Clyde", "Ada: Discordia", "Ada: Q", *["Ben: Wren"] * 3]


async def test_a_name_that_could_be_either_of_two_players_is_nobodys_unless_one_plainly_comes_first(
    adventure,
):
    await agree(adventure.cleo)
    await claim(adventure.ada, adventure.channel.proxy("Ghost", "Ghost"))
    in_doubt = ("🌙 Osk | 🌙 Wren", "⭐ Osk (⭐Wren)", "[Wren] - Osk", "[Wren] | Osk", "✦Ghost✦ Wren")
    for name in (*in_doubt, "Osk | Wren", "Wren (Osk)", "[Harbour] - Wren", "⭐ Wren | ⭐ Stars"):
        adventure.channel.proxy(name, name)
    await adventure.keep_up()
    passages = await adventure.engine.archive.between((await adventure.table()).id)
    assert {each.text: each.name for each in passages} == {
        "Ghost": "Ada",
        "Osk | Wren": "Cleo",
        **dict.fromkeys(["Wren (Osk)", "[Harbour] - Wren", "⭐ Wren | ⭐ Stars"], "Ben"),
    }


async def test_a_padded_name_is_claimed_and_printed_as_its_owner_chose_it(adventure):
    await claim(adventure.ben, adventure.ben.say_through_pluralkit("Old Clyde", COINS, repeated=True))
    [passage] = await adventure.engine.archive.between((await adventure.table()).id)
    assert passage.speaker == "Old Clyde"


async def test_claims_that_an_earlier_release_stored_keep_their_posts_from_other_players(adventure):
    table, writers = await adventure.table(), adventure.engine.archive.writers
    await writers.set_claims(table.id, adventure.ben.id, [Claim("Q", 0)])
    await writers.set_claims(
        table.id, adventure.ada.id, [Claim(name, 0) for name in ("Q\u17b5", "C lyde", "[Ghost] Wren")]
    )
    for name in ("Q", "Clyde", "[Ghost] Wren"):
        adventure.dev.say_through_pluralkit(name, name)
    await adventure.keep_up()
    passages = await adventure.engine.archive.between(table.id)
    assert [(each.name, each.text) for each in passages] == [("Ada", "Clyde"), ("Ada", "[Ghost] Wren")]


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


async def test_a_revocation_only_leaves_out_a_rewording_and_a_lead_can_put_it_back(adventure, post):
    await claim(adventure.ben, post)
    await adventure.ben.message_menu("Edit the story", post)
    await (await adventure.ben.press("Reword it")).fill(text="Three coins, he says.")
    await adventure.cleo.press("Revoke the claim")
    await adventure.cleo.press("Revoke it")
    assert await where_told("coins, he says", adventure.ada) == set()
    await adventure.ada.message_menu("Edit the story", post)
    await adventure.ada.press("Put it back")
    assert await adventure.stored() == ["Three coins, he says."]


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


async def test_a_name_that_was_offered_for_a_claim_is_forgotten_at_an_erasure(adventure, post):
    await adventure.ben.message_menu("Edit the story", post)
    offered = adventure.bot.services.stories.claims.offered
    assert list(offered.values()) == ["The Ferryman | he/him"]
    await erase(adventure.ben)
    assert not offered
