import discord
import pytest

from bot.store.queries.invitations import InvitationStore
from bot.store.queries.servers import ServerStore
from testkit.by_post import to_first_turn
from tests.cogs.server.test_where_games_go import overwrite
from tests.cogs.story.writing import switch_message_content
from tests.support import places

PITCH = "Two lighthouse keepers, a post a day"


async def games_go_to(club, channel, **more):
    await ServerStore(club.engine.database).change(club.guild.id, channel_id=channel.id, **more)


async def open_invitation_answered(club, **options):
    await club.ada.slash("date start", pitch=PITCH, **options)
    assert PITCH in (await club.ben.press("I'll play")).public


async def allow(club, **permissions):
    allowed = discord.Permissions(club.env.backend.get_role(club.guild.id, club.guild.id).permissions)
    allowed.update(**permissions)
    club.env.backend.edit_role(club.guild.id, club.guild.id, {"permissions": allowed.value})
    await club.env.settle()


async def test_a_romance_is_invited_with_a_pitch_accepted_into_a_forum_post_and_played_to_its_first_turn(
    club,
):
    switch_message_content(club, on=True)
    forum = await places.forum(club, "Romance", require_tag=True)
    await games_go_to(club, forum, tag_id=club.bot.get_channel(forum.id).available_tags[0].id)
    await open_invitation_answered(club)
    await club.ada.press("Play with Ben")
    [post] = forum.threads
    assert PITCH in club.public(post)[0].content
    assert places.tags_of(club, post) == ["Romance"]
    assert f"<#{post.id}>" in club.transcript()
    await to_first_turn(club.ada.at(post), club.ben.at(post), pasted=True)
    assert "Date 1, Turn 1" in await club.panel(post)
    assert await club.table() is None
    assert await InvitationStore(club.engine.database).made_by(club.ada.id) == []


async def test_a_pitch_outlasts_an_answer_and_a_restart_and_opens_the_games_thread(club):
    await open_invitation_answered(club)
    await club.restart()
    assert PITCH in (await club.ada.press("Keep looking")).public
    await club.cleo.press("I'll play")
    await club.ada.press("Play with Cleo")
    assert PITCH in club.public(club.channel.threads[0])[0].content
    assert await club.table() is None


async def test_a_pitch_is_plain_text_whose_spoilers_stay_covered(club):
    pitch = f"@everyone <@{club.cleo.id}> [a](https://example.org) **loud** ||she leaves||"
    [message] = (await club.ada.slash("date start", partner=club.ben, pitch=pitch)).messages
    assert not any(live in message.content for live in ("@everyone", str(club.cleo.id), "https:", "**loud"))
    assert "||she leaves||" in message.content
    assert club.pinged() == [club.ben.id]


async def test_a_pitch_that_its_mentions_make_too_long_is_handed_back(club):
    long_name = club.player("W" * 32)
    seen = await club.ada.slash("date start", pitch=f"<@{long_name.id}>" * 8 + " wanted")
    assert "200 or fewer" in seen.private
    assert "wanted" in seen.private
    assert not club.public()


async def test_a_named_invitation_is_played_here_under_its_pitch(club):
    assert PITCH in (await club.ada.slash("date start", partner=club.ben, pitch=PITCH)).public
    await club.ben.press("Accept")
    assert await club.table()
    assert club.transcript().count(PITCH) == 1


@pytest.mark.parametrize("where", ["here", "private"])
async def test_someone_who_plays_both_seats_has_their_pitch_where_the_game_starts(club, where):
    await club.ada.slash("date start", partner=club.ada, pitch=PITCH, where=where)
    home = club.channel if where == "here" else club.channel.threads[0]
    assert PITCH in club.public(home)[0].content
    assert await club.table(home)


async def test_a_pitch_outlasts_the_offer_of_a_thread(club):
    await club.cleo.slash("date start", partner=club.cleo)
    offer = await club.ada.slash("date start", partner=club.ben, pitch=PITCH)
    button = club.ada.find("In a new thread")[1]
    assert PITCH in offer.private
    await club.restart()
    assert PITCH in (await club.ada.press("In a new thread")).public
    assert "taken up" in (await club.ada.press_id(button)).private
    await club.ben.press("Accept")
    assert PITCH in club.transcript(club.channel.threads[0])


async def test_an_open_invitation_is_played_here_if_where_says_so(club):
    await open_invitation_answered(club, where="here")
    await club.ada.press("Play with Ben")
    assert await club.table()


async def test_an_open_invitation_is_played_here_if_no_thread_can_be_made(club):
    thread = await places.public_thread(club.ada)
    await club.ada.at(thread).slash("date start")
    await club.ben.at(thread).press("I'll play")
    await club.ada.at(thread).press("Play with Ben")
    assert await club.table(thread)


async def test_a_permission_that_has_gone_by_acceptance_is_named_and_the_invitation_stays(club):
    await open_invitation_answered(club)
    await allow(club, send_messages_in_threads=False)
    assert "Send Messages in Threads" in (await club.ada.press("Play with Ben")).private
    await allow(club, send_messages_in_threads=True)
    await club.ada.press("Play with Ben")
    assert await club.table(club.channel.threads[0])


async def test_a_forum_that_has_gone_by_acceptance_is_named_and_the_invitation_stays(club):
    await games_go_to(club, first := await places.forum(club))
    await club.ada.slash("date start", partner=club.ben, pitch=PITCH)
    await places.delete(club, first)
    assert "has been deleted" in (await club.ben.press("Accept")).private
    starters = club.guild.create_role("Starters")
    await games_go_to(club, second := await places.forum(club), role_ids=[starters.id])
    await club.ben.press("Accept")
    assert PITCH in club.transcript(second.threads[0])
    assert PITCH in (await club.ben.slash("date start", pitch=PITCH)).private


@pytest.mark.parametrize("where", [{}, {"where": "here"}, {"where": "private"}])
async def test_a_game_that_is_arranged_in_a_private_thread_stays_there(club, where):
    aside = await places.private_thread(club.ada, club.ben)
    ada = club.ada.at(aside)
    await ada.slash("date start", partner=club.ben, pitch="Older than the setting", **where)
    older = club.ben.at(aside).find("Accept")[0]
    await games_go_to(club, forum := await places.forum(club))
    await ada.slash("date start", pitch=PITCH, **where)
    await club.ben.at(aside).press("I'll play")
    await ada.press("Play with Ben")
    assert await club.table(aside)
    assert "already running" in await club.ben.at(aside).press("Accept", older)
    assert "In a new thread" not in await ada.slash("date start", partner=ada, **where)
    assert not forum.threads


@pytest.mark.parametrize("forum_is_for", ["everyone", "the same people", "one more member"])
async def test_a_pitch_from_a_hidden_channel_reaches_nobody_new(club, forum_is_for):
    await games_go_to(club, forum := await places.forum(club))
    den = club.guild.create_text_channel("den")
    for hidden in [den] if forum_is_for == "everyone" else [den, forum]:
        for who in (club.bot.user, club.ada):
            await overwrite(club, hidden, who, view_channel=True, manage_roles=True)
        if hidden is forum and forum_is_for == "one more member":
            await overwrite(club, forum, club.cleo, view_channel=True)
        await overwrite(club, hidden, club.guild, view_channel=False)
    seen = await club.ada.at(den).slash("date start", partner=club.ada, pitch=PITCH)
    travels = forum_is_for == "the same people"
    assert (PITCH in club.transcript(forum.threads[0]), PITCH in seen.private) == (travels, not travels)


async def test_a_pitch_does_not_follow_a_game_out_of_a_private_thread(club):
    await games_go_to(club, forum := await places.forum(club))
    ada = club.ada.at(await places.private_thread(club.ada))
    assert PITCH in (await ada.slash("date start", partner=ada, pitch=PITCH, where="thread")).private
    assert PITCH not in club.transcript(forum.threads[0])


async def test_an_open_invitation_says_where_it_leads_and_a_guest_who_cannot_go_there_is_told(club):
    await games_go_to(club, forum := await places.forum(club))
    await overwrite(club, forum, club.cleo, view_channel=False)
    assert f"a post in <#{forum.id}>" in await club.ada.slash("date start")
    assert "you cannot see" in (await club.cleo.press("I'll play")).private
    await club.ben.press("I'll play")
    assert f"a post in <#{forum.id}>" in await club.ada.press("Keep looking")


@pytest.mark.parametrize("where", [{}, {"where": "thread"}])
async def test_an_invitation_in_a_thread_outlasts_the_setting_that_it_was_made_under(club, where):
    await games_go_to(club, await places.forum(club))
    thread = await places.public_thread(club.ada)
    await club.ada.at(thread).slash("date start", **where)
    await club.ben.at(thread).press("I'll play")
    await ServerStore(club.engine.database).change(club.guild.id, channel_id=None)
    await club.ada.at(thread).press("Play with Ben")
    assert await club.table(thread)
