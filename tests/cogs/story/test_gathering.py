import pytest

from bot.engine.story import manuscript
from tests.cogs.story.writing import (
    allow_history,
    gathered,
    history_requests,
    passages,
    proxy,
    stored,
    switch_message_content,
)


async def test_a_post_is_kept_with_its_markup_and_with_names_for_codes(club, adventure):
    text = f"*She turns to* <@{club.cleo.id}> <:bell:123456789012345678>\n\n  ||It rings.|| ((brb))"
    await club.ben.member.send(club.channel, text, attachments=[("map of the mere.png", b"x")])
    await gathered(club)
    [passage] = await passages(club)
    assert passage.text == "*She turns to* @Cleo :bell:\n\n  ||It rings.||"
    assert (passage.name, passage.attachments) == ("Ben", ("map of the mere.png",))


@pytest.mark.parametrize("cause", ["Message Content", "Read Message History"])
async def test_losing_the_switch_or_the_permission_deletes_nothing_and_says_so(club, adventure, cause):
    first, second = await club.ben.say("Wren counts the bells."), await club.ada.say("There are nine.")
    before = await gathered(club)
    await club.ben.member.delete(first)
    await club.ada.member.edit(second, "There are ten.")
    switch_message_content(club, on=cause != "Message Content")
    await allow_history(club, allowed=cause != "Read Message History")
    seen = await club.ada.slash("table story", keep=True)
    assert cause in seen
    assert "What I had gathered stays" in seen
    assert await stored(club) == before == ["Wren counts the bells.", "There are nine."]
    switch_message_content(club, on=True)
    await allow_history(club, allowed=True)
    assert await gathered(club) == ["There are ten."]


async def test_discord_failing_half_way_keeps_what_was_read_and_deletes_nothing(club, adventure, monkeypatch):
    for number in range(250):
        club.env.backend.create_message(club.channel.id, club.ben.id, f"Bell {number}.")
    posts = club.channel.history()[-250:]
    since = len(club.env.http_requests)
    before = await gathered(club)
    assert (before, len(history_requests(club, since))) == ([post.content for post in posts], 3)
    await club.ben.member.edit(posts[-1], "The last bell.")
    await club.ben.member.delete(posts[-2])
    ask = club.bot.http.logs_from

    async def only_the_first_page(channel_id, limit, before):
        if before < posts[-1].id:
            raise ConnectionResetError
        return await ask(channel_id, limit, before=before)

    with monkeypatch.context() as patch:
        patch.setattr(club.bot.http, "logs_from", only_the_first_page)
        assert "Discord stopped answering" in await club.ada.slash("table story", keep=True)
    assert await stored(club) == [*before[:-1], "The last bell."]
    assert await gathered(club) == [*before[:-2], "The last bell."]


async def test_an_empty_answer_removes_nothing(club, adventure, monkeypatch):
    await club.ben.say("Wren counts the bells.")
    await gathered(club)

    async def nothing(*_, **__):
        return []

    with monkeypatch.context() as patch:
        patch.setattr(club.bot.http, "logs_from", nothing)
        assert "Read Message History" in await club.ada.slash("table story", keep=True)
    assert await stored(club) == ["Wren counts the bells."]


async def test_a_proxys_post_is_a_players_only_by_their_characters_name(club, adventure):
    await club.ben.say("w: Wren tests the chain.")
    for name in ("Wren", "WRÉN | she/her", "Wren Harker", "Osk"):
        await proxy(club, name, f"Posted as {name}.")
    seen = await club.ada.slash("table story", keep=True)
    assert [(p.text, p.name, p.speaker) for p in await passages(club)][1:] == [
        ("Posted as Wren.", "Ben", "Wren"),
        ("Posted as WRÉN | she/her.", "Ben", "Wren"),
    ]
    assert "cannot tell whose they are: **Wren Harker**." in seen


async def test_a_proxys_post_is_of_whoever_played_the_character_at_the_time(club, adventure):
    await proxy(club, "Wren", "Ben wrote this.")
    await club.ben.slash("character give", character="Wren", member=club.cleo)
    await club.cleo.press("Take them")
    await proxy(club, "Wren", "Cleo wrote this.")
    assert await gathered(club) == ["Ben wrote this."]
    await gathered(club, club.cleo)
    assert [passage.name for passage in await passages(club)] == ["Ben", "Cleo"]


async def test_a_recap_of_a_long_channel_reads_only_its_end(club, adventure):
    for number in range(600):
        club.env.backend.create_message(
            club.channel.id, club.cleo.id, f"Osk tells bead {number}.", broadcast=False
        )
    await club.ben.say("Wren yawns.")
    since = len(club.env.http_requests)
    assert "Wren yawns." in await club.ben.slash("table recap")
    assert len(history_requests(club, since)) == 3


async def test_the_ending_gathers_by_itself_and_later_chat_is_not_story(club, adventure):
    await club.ben.say("Wren rows home.")
    await club.ada.slash("table end")
    await club.ada.press("End the game")
    assert await stored(club) == ["Wren rows home."]
    await club.ben.say("Great game, all.")
    assert await gathered(club) == ["Wren rows home."]


async def test_an_ordinary_move_reads_no_history(club, adventure):
    since = len(club.env.http_requests)
    await club.ben.slash("act", type="force")
    assert history_requests(club, since) == []


async def test_a_full_story_takes_no_more_and_says_so(club, adventure, monkeypatch):
    monkeypatch.setattr(manuscript, "MOST_PASSAGES", 2)
    for number in range(3):
        await club.ben.say(f"Bell {number}.")
    assert "all that a table holds" in await club.ada.slash("table story", keep=True)
    assert await stored(club) == ["Bell 1.", "Bell 2."]


async def test_a_covered_attachments_name_stays_covered_and_the_recap_names_no_file(club, adventure):
    files = [("SPOILER_the-killer.png", b"x"), (f"SPOILER_{'o' * 120}.png", b"x"), ("map.png", b"x")]
    await club.ben.member.send(club.channel, "Look.", attachments=files)
    await club.ada.member.send(club.channel, "", attachments=files[2:])
    recap = await club.ben.slash("table recap")
    assert (recap.text.count("💬"), "Look." in recap, ".png" in recap) == (1, True, False)
    passage, _ = await passages(club)
    assert passage.attachments == ("||the-killer.png||", f"||{'o' * 92}.png||", "map.png")
