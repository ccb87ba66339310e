"""A server's chosen channel or forum, and what can stand in its way."""

import discord
import pytest

from bot.games.protocol import Refusal
from tests.support import places


@pytest.fixture
async def tables(club, mo):
    channel = club.guild.create_text_channel("tables")
    await club.env.settle()
    assert f"A thread in <#{channel.id}>" in await mo.pick("Where games go", channel)
    return channel


@pytest.fixture
async def forum(club, mo):
    forum = await places.forum(club, "Game", "Chat")
    await mo.pick("Where games go", forum)
    return forum


async def overwrite(club, channel, who, **permissions):
    """`who` is a player, the bot's user or the server, which stands for everyone."""
    allow, deny = discord.PermissionOverwrite(**permissions).pair()
    kind = int(who is not club.guild)
    await club.bot.http.edit_channel_permissions(channel.id, who.id, str(allow.value), str(deny.value), kind)
    await club.env.settle()


async def edit_forum(club, forum, *, require_tag, keep=("Game", "Chat")):
    stored = club.env.backend.get_channel(forum.id)
    stored.flags = discord.ChannelFlags(require_tag=require_tag).value
    tags = [tag for tag in stored.available_tags if tag["name"] in keep]
    club.env.backend.edit_channel(forum.id, {"available_tags": tags})
    await club.env.settle()


def is_private(club, thread):
    return club.env.backend.get_channel(thread.id).type == discord.ChannelType.private_thread.value


@pytest.mark.parametrize("where", [{}, {"where": "thread"}, {"where": "private"}])
async def test_a_game_gets_a_thread_in_the_chosen_channel(club, tables, where):
    seen = await club.ada.slash("adventure start", title="Salt", **where)
    [thread] = tables.threads
    assert f"<#{thread.id}>" in seen
    assert (thread.name, is_private(club, thread)) == ("Salt", where == {"where": "private"})
    assert await club.panel(thread)
    assert await club.table() is None


async def test_members_need_not_be_able_to_write_or_make_threads_in_the_chosen_channel(club, mo, tables):
    await overwrite(club, tables, club.bot.user, create_public_threads=True, manage_roles=True)
    await overwrite(club, tables, club.guild, send_messages=False, create_public_threads=False)
    assert "⚠️" not in await mo.slash("server")
    await club.ada.slash("adventure start")
    assert await club.table(tables.threads[0])


async def test_here_is_only_for_a_thread_of_the_chosen_channel(club, tables):
    for player in (club.ada, club.ada.at(tables)):
        assert "keeps its games in" in (await player.slash("adventure start", where="here")).private
    own = await places.public_thread(club.ada.at(tables))
    await club.ada.at(own).slash("adventure start")
    assert (await club.table(own)).users == {club.ada.id}
    await club.ben.at(own).slash("adventure start")
    assert len(tables.threads) == 2


async def test_a_busy_private_thread_does_not_send_a_game_into_the_open(club, tables):
    aside = await places.private_thread(club.ada.at(tables))
    await club.ada.at(aside).slash("adventure start")
    assert "already running" in await club.ada.at(aside).slash("adventure start")
    assert len(tables.threads) == 1


@pytest.mark.usefixtures("checked_by_openapi")
async def test_a_forum_post_has_its_tag_and_a_first_message_that_pings_nobody(club, mo, forum):
    await mo.pick("Who may start", club.guild.roles["Mo"])
    await mo.pick("Who may start")
    assert "tagged **Game**" in await mo.press("Game")
    await club.ada.slash("adventure start", title="@everyone")
    [post] = forum.threads
    assert places.tags_of(club, post) == ["Game"]
    assert "**Ada** is narrating" in club.public(post)[0].content
    [made] = [r.json for r in club.env.http_requests if r.path.endswith(f"{forum.id}/threads")]
    assert made["message"]["allowed_mentions"] == {"parse": []}
    assert "Keep my posts" in club.transcript(post)


async def test_a_private_game_is_never_a_forum_post(club, forum):
    await club.ada.slash("adventure start", where="private")
    assert [is_private(club, thread) for thread in club.channel.threads] == [True]
    post = await places.forum_post(club.ben, forum)
    assert "no private threads" in await club.ben.at(post).slash("adventure start", where="private")
    assert len(forum.threads) == 1


async def test_a_tag_that_comes_to_be_required_or_is_deleted_is_named_and_loses_no_invitation(
    club, mo, forum
):
    await club.ada.slash("date start", partner=club.ben)
    await edit_forum(club, forum, require_tag=True)
    assert "requires a tag, and none has been chosen" in (await club.ben.press("Accept")).private
    assert "requires a tag, and none has been chosen" in await mo.slash("server")
    await mo.press("Game")
    await edit_forum(club, forum, require_tag=True, keep=["Chat"])
    assert "has been deleted" in (await club.ben.press("Accept")).private
    assert "no longer has that tag" in await mo.press("Game")
    await mo.press("Chat")
    await club.ben.press("Accept")
    [post] = forum.threads
    assert (await club.table(post)).users == {club.ada.id, club.ben.id}


async def test_a_deleted_tag_that_is_not_required_stops_no_game(club, mo, forum):
    await mo.press("Game")
    await edit_forum(club, forum, require_tag=False, keep=["Chat"])
    assert "so their posts have none" in await mo.slash("server")
    await club.ada.slash("adventure start")
    assert places.tags_of(club, forum.threads[0]) == []


async def test_a_deleted_channel_is_named_and_loses_no_invitation(club, mo, tables):
    await club.ada.slash("date start", partner=club.ben)
    await places.delete(club, tables)
    assert "has been deleted" in (await club.ben.press("Accept")).private
    assert "has been deleted" in await mo.slash("server")
    await mo.press("Play in any channel")
    await club.ben.press("Accept")
    assert await club.table()


async def test_a_permission_that_the_bot_lacks_is_named_when_set_and_when_met(club, mo, forum):
    await club.ada.slash("date start", partner=club.ben)
    await overwrite(club, forum, club.bot.user, send_messages=False, embed_links=False)
    assert "I lack Create Posts and Embed Links" in await mo.pick("Where games go", forum)
    assert "I lack Create Posts and Embed Links" in (await club.ben.press("Accept")).private
    assert not forum.threads
    await overwrite(club, forum, club.bot.user, send_messages=True)
    await club.ben.press("Accept")
    assert await club.table(forum.threads[0])


async def test_no_game_lands_where_one_of_its_players_cannot_see(club, tables):
    await club.ada.slash("date start", partner=club.ben)
    await overwrite(club, tables, club.ada, view_channel=False)
    refused = await club.ada.slash("adventure start")
    assert "a channel that you cannot see" in refused.private
    assert "tables" not in refused
    assert "Ada lacks View Channel" in (await club.ben.press("Accept")).private
    assert not tables.threads


async def test_an_invitation_to_play_here_follows_a_later_setting(club, mo):
    await club.ada.slash("date start", partner=club.ben, where="here")
    forum = await places.forum(club)
    await mo.pick("Where games go", forum)
    await club.ben.press("Accept")
    assert await club.table(forum.threads[0])


async def test_whether_chat_can_be_kept_is_asked_of_the_games_own_place(club, mo, tables):
    await overwrite(club, club.channel, club.bot.user, read_message_history=False)
    await club.ada.slash("adventure start")
    await overwrite(club, club.channel, club.bot.user, read_message_history=True)
    await overwrite(club, tables, club.bot.user, read_message_history=False)
    await club.ada.slash("adventure start")
    asked = ["Keep my posts" in club.transcript(thread) for thread in tables.threads]
    assert asked == [True, False]
    assert "I lack Read Message History there" in await mo.slash("server")


async def test_the_age_restriction_is_that_of_the_games_own_place(club, tables, monkeypatch):
    club.bot.get_channel(tables.id).nsfw = True
    create, restricted = club.engine.create, []
    monkeypatch.setattr(
        club.engine,
        "create",
        lambda table, actor: restricted.append(actor.age_restricted) or create(table, actor),
    )
    await club.ada.slash("adventure start")
    assert restricted == [True]


async def test_a_thread_whose_game_could_not_be_saved_is_put_away(club, tables, monkeypatch):
    async def refuse(*_):
        raise Refusal("Not today.")

    monkeypatch.setattr(club.engine, "open", refuse)
    assert "Not today" in await club.ada.slash("adventure start")
    [thread] = [each for each in club.env.backend.channels.values() if each.parent_id == tables.id]
    assert thread.thread_metadata.archived


async def test_a_tag_that_is_only_an_emoji_is_shown_as_that(club, mo):
    forum = await places.forum(club, "Game")
    [tag] = club.env.backend.get_channel(forum.id).available_tags
    club.env.backend.edit_channel(forum.id, {"available_tags": [tag | {"name": "", "emoji_name": "🎲"}]})
    await club.env.settle()
    await mo.pick("Where games go", forum)
    assert "tagged **🎲**" in await mo.press("🎲")


async def test_an_import_gets_a_post_in_the_chosen_forum_unless_its_file_is_bad(club, forum):
    assert "Nothing was imported" in await club.ben.slash("table import", file=("game.json", b"{}"))
    assert not forum.threads
    aside = club.ada.at(await places.private_thread(club.ada))
    await aside.slash("adventure start", title="Salt")
    seen = await club.ben.slash("table import", file=await places.download(await aside.slash("table export")))
    [post] = forum.threads
    assert f"<#{post.id}>" in seen.private
    assert "Salt" in await club.panel(post)
    assert (await club.table(post)).users == {club.ben.id}
