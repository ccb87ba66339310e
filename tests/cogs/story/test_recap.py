from testkit.romance import whole_game
from tests.cogs.story.writing import agree, history_requests
from tests.support.adventure import create_npcs
from tests.support.markup import AWKWARD


async def test_it_says_where_we_are_how_everyone_stands_and_the_last_passages(club, adventure):
    await club.ada.slash("harm", character="Osk", cause="an old bruise", number=2)
    await club.ada.slash("adventure scene", title="The Weir")
    await club.ada.slash("harm", character="Wren", cause="rope burn", number=7)
    for night in range(7):
        await club.ben.slash("act", type="finesse")
        await club.ben.say(f"Night {night}, and *still* it rains.")
    seen = await club.cleo.slash("table recap")
    assert not seen.public
    for words in ("The Bell under Marrowmere", "Scene 1: The Weir", "**Wren** · Wound 1/8", "rope burn"):
        assert words in seen
    assert "an old bruise" in seen
    assert [night for night in range(7) if f"Wren\nNight {night}, and *still*" in seen] == [2, 3, 4, 5, 6]


async def test_even_the_narrators_holds_nothing_hidden(club, adventure):
    await create_npcs(club.ada, "Eel", 1, 6, 6)
    await (await club.ada.slash("character create", offstage=True)).fill(
        name="SECRET", action="6", approach="6"
    )
    await club.ada.slash("round start")
    await club.ada.slash("act", type="force", character="Eel", intent="SECRET ambush")
    await club.ben.say("Wren waits.")
    private = await club.ada.slash("table recap")
    posted = await club.ada.press("Post it")
    assert "Eel" in posted.public
    assert "Wren waits." in posted.public
    assert "SECRET" not in private.text + posted.text
    assert (await club.ada.slash("table log")).text.count("SECRET") == 2


async def test_a_passage_that_was_deleted_meanwhile_is_not_posted(club, adventure):
    await club.ben.say("Wren waits.")
    regretted = await club.ben.say("Wren confesses.")
    assert "confesses" in await club.ada.slash("table recap")
    await club.ben.member.delete(regretted)
    posted = (await club.ada.press("Post it")).public
    assert ("waits" in posted, "confesses" in posted) == (True, False)


async def test_an_onlooker_gets_no_passages_and_cannot_post_one(club, adventure):
    await club.ben.say("Wren waits.")
    seated = await club.ada.slash("table recap")
    assert ("Wren waits" in seated, "[Post it]" in seated) == (True, True)
    _, post, _ = club.ada.find("Post it")
    dan = club.player("Dan")
    seen = await dan.slash("table recap")
    assert ("Wren" in seen, "Wren waits" in seen, "[Post it]" in seen) == (True, False, False)
    assert "Only those who have held a seat" in (await dan.press_id(post)).private


async def test_nothing_is_posted_during_a_pause(club, adventure):
    await club.ada.slash("table recap")
    await club.ben.slash("table pause")
    assert "The game is paused" in (await club.ada.press("Post it")).private


async def test_a_long_channel_of_other_peoples_chatter_is_not_read_through(club, adventure):
    await club.ben.say("Wren waits.")
    dan = club.player("Dan")
    for _ in range(600):
        club.env.backend.create_message(club.channel.id, dan.id, "lol", broadcast=False)
    before = len(club.env.http_requests)
    await club.ben.slash("table recap")
    assert len(history_requests(club, before)) == 3
    assert len(club.env.http_requests) - before <= 5


async def test_long_awkward_passages_fit_one_message_ping_nobody_and_keep_spoilers_covered(club, adventure):
    for _ in range(4):
        await club.ben.say(f"||{'hush ' * 390}||")
    await club.ben.say(" ".join(AWKWARD[:7]))
    await club.ben.slash("table recap")
    pinged = club.pinged()
    posted = await club.ben.press("Post it")
    assert posted.public.count("hush…||\n[Read the rest](https://discord.com/channels/") == 4
    assert not any(live in posted.public for live in ("@everyone", "<@", "](https://zq"))
    assert (sum(not message.ephemeral for message in posted.messages), club.pinged()) == (1, pinged)


async def test_a_romances_gives_the_pair_and_what_they_have_gained(club):
    async for stage in whole_game(club):
        if stage == "between_turns":
            break
    await agree(club.ada)
    await club.ada.say("The letter is behind the flour tin.")
    seen, sheet = await club.ben.slash("table recap"), (await club.table()).state.sheet
    for words in ("Mara & Jon", sheet.characters[0].conflict, f"Attraction is **{sheet.attraction}**"):
        assert words in seen
    assert "Both hate goodbyes" in seen.text.partition("What changed")[2]
    assert "Mara\nThe letter is behind" in seen
