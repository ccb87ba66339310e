"""Rules of real Discord that simcord lacks, and that the stand-in keeps."""

import pytest

from bot.app import FEATURES, Tableside
from bot.games.two_dice.moves import CreateNpcs
from testkit.standin.exchange import DEFERRED_UPDATE, THINKING, UPDATE
from testkit.standin.world import AGE_RESTRICTED, ANNOUNCEMENTS, EXPLICIT, PRIVATE_THREAD
from tests.faults.room import Room, actor_of


def refused(standin):
    return [request.error for request in standin.requests if request.error]


@pytest.fixture
def players_thread(standin, room):
    """A private thread that a player made, of which the bot is not a member."""
    return Room(standin, room.engine, room.channel.thread(kind=PRIVATE_THREAD, owner=room.ada))


async def test_a_pause_in_a_players_private_thread_is_shown_to_the_table(standin, players_thread):
    room = await players_thread.mid_turn()
    warning = (await room.ben.press("Pause")).private
    assert "your name will show" in warning
    assert "Mention me" in warning
    await room.ben.press("Pause anyway")
    assert "Paused" in room.panel.content
    assert not refused(standin)


async def test_a_mention_lets_the_bot_into_a_private_thread_to_pause_unnamed(bot, players_thread):
    room = await players_thread.mid_turn()
    room.ben.say(bot.user.mention)
    await room.ben.press("Pause")
    assert "Paused" in room.panel.content
    assert room.panel.caused_by is None


async def test_a_reminder_in_a_players_private_thread_says_that_it_cannot_come(players_thread):
    room = await players_thread.romance()
    assert "no reminder will arrive" in (await room.ada.slash("table remind")).private


async def test_a_round_in_a_players_private_thread_keeps_one_live_panel(standin, players_thread):
    room = await players_thread.in_round([players_thread.ben, players_thread.cleo])
    await room.ben.slash("act", type="force")
    await room.cleo.slash("act", type="force")
    assert len(room.panels) == 1
    assert not refused(standin)


@pytest.mark.parametrize("by", ["command", "button"])
async def test_a_file_that_takes_three_seconds_to_upload_arrives(standin, room, by):
    await room.seat_party([room.ben])
    for number in range(35):
        npc = CreateNpcs(f"Wight {number}", 6, 8, looks="🌧" * 2000)
        await room.engine.play(room.channel.id, actor_of(room.ada), npc)
    if by == "button":
        await room.ada.slash("table end")
        await room.ada.press("End the game")
    seen = await (room.ada.slash("table export") if by == "command" else room.ada.press("Export"))
    [file] = [file for message in seen.messages for file in message.files.values()]
    assert len(file) > 375_000
    assert seen.response_type in (THINKING, DEFERRED_UPDATE)


async def test_a_phone_shows_what_a_form_holds_now_and_not_what_it_first_held(room):
    await room.romance()
    await room.ada.slash("date edit")
    await (await room.ada.press("Genre and Setting")).fill(genre="Noir")
    await room.ada.slash("date edit")
    assert (await room.ada.press("Genre and Setting")).form_controls()["genre"]["value"] == "Noir"


async def test_a_phone_shows_the_draft_behind_edit_again(room):
    await room.romance()
    await room.ada.slash("table safety")
    await (await room.ada.press("Add a Line")).fill(lines="x" * 201)
    assert (await room.ada.press("Edit again")).form_controls()["lines"]["value"] == "x" * 201


@pytest.mark.parametrize("may_send", [True, False])
async def test_no_public_reply_gives_away_the_options_of_a_hidden_roll(room, may_send):
    await room.seat_party([room.ben])
    await room.engine.play(room.channel.id, actor_of(room.ada), CreateNpcs("Spy", 6, 6))
    await room.ada.slash("round start")
    for message in room.channel.history():
        message.delete()
    room.channel.permissions.send_messages = may_send
    seen = await room.ada.slash("act", type="finesse", character="Spy", intent="Poison", hidden=True)
    assert "Poison" in seen.private
    assert not [message for message in room.channel.history() if message.options]


async def test_without_view_channel_the_panel_still_follows_the_chat(room):
    await room.mid_turn()
    room.channel.hide()
    room.ada.say("She laughs.")
    await room.ben.press("Give a Bonus die")
    panel = room.panel
    assert panel is room.channel.history()[-1]
    await room.ben.press("Give a Bonus die")
    assert room.panel is panel


async def rate_nc17(room):
    await room.romance()
    await room.ada.slash("table safety")
    await room.ada.press("Rated NC-17")
    await room.ben.press("Agree")
    return (await room.table()).body.rating


async def test_without_view_channel_an_age_restricted_channel_still_allows_adult_ratings(standin, room):
    channel = standin.guild().channel(nsfw=True)
    channel.hide()
    assert await rate_nc17(Room(standin, room.engine, channel)) == "NC-17"


@pytest.mark.parametrize("level", [EXPLICIT, AGE_RESTRICTED])
async def test_an_adult_server_allows_adult_ratings_in_any_channel(standin, room, level):
    assert await rate_nc17(Room(standin, room.engine, standin.guild(nsfw_level=level).channel())) == "NC-17"


async def test_an_adult_game_plays_on_in_a_thread_whose_channel_is_hidden_from_the_bot(standin, room):
    channel = standin.guild().channel(nsfw=True)
    adult, other = (Room(standin, room.engine, channel.thread()) for _ in range(2))
    assert await rate_nc17(adult) == "NC-17"
    channel.hide()
    assert await adult.made(await adult.ada.press("Roll Attraction")) == 1
    await other.romance()
    assert "NC-17" not in await other.ada.slash("table safety")


async def test_an_adult_game_is_locked_in_a_thread_whose_channel_is_seen_to_lose_its_restriction(
    standin, room
):
    channel = standin.guild().channel(nsfw=True)
    adult = Room(standin, room.engine, channel.thread())
    await rate_nc17(adult)
    channel.nsfw = False
    channel.dispatch("CHANNEL_UPDATE", channel.payload())
    assert "no longer age-restricted" in (await adult.ada.press("Roll Attraction")).private


async def test_a_press_in_a_dm_edits_the_panel_until_there_is_chat_below_it(standin, bot):
    ada, ben = standin.player("Ada"), standin.player("Ben")
    dm = standin.dm(ada, ben)
    await ada.slash("date start", partner=ben)
    await ben.press("Accept")
    panel = dm.history()[-1]
    assert (await (await ada.press("Genre")).fill(genre="Farce")).response_type == UPDATE
    assert dm.history()[-1] is panel
    chat = ben.say("A farce it is.")
    await ben.press("Agree")
    assert dm.history()[-1].id > chat.id
    assert sum("[Lines and Veils]" in message.text for message in dm.history()) == 1


async def test_no_invitation_is_made_where_discord_would_keep_it_private(standin, bot):
    channel = standin.guild(has_bot=False).channel()
    ada, ben = standin.player("Ada", channel, use_external_apps=False), standin.player("Ben", channel)
    seen = await ada.slash("date start", partner=ben)
    assert "Use External Apps" in seen.private
    assert "[Accept]" not in seen
    assert "Use External Apps" in (await ada.slash("roll")).private


async def test_commands_name_only_the_installs_that_the_app_has_and_follow_a_change(standin, settings):
    def installs():
        return {kind for command in standin.commands for kind in command["integration_types"]}

    standin.application["integration_types_config"] = {"0": {}}
    await standin.attach(Tableside(settings, FEATURES))
    assert installs() == {0}
    standin.application["integration_types_config"] = {"0": {}, "1": {}}
    await standin.attach(Tableside(settings, FEATURES))
    assert installs() == {0, 1}


async def test_an_announcement_channel_offers_no_private_thread(standin, room):
    news = Room(standin, room.engine, standin.guild().channel(kind=ANNOUNCEMENTS))
    seen = await news.ada.slash("date start", partner=news.ben, where="private")
    assert "no private threads" in seen.private
    assert not news.channel.history()
    await news.romance()
    offer = await news.cleo.slash("date start", partner=news.ben)
    assert ("[In a new thread]" in offer, "[In a private thread]" in offer) == (True, False)


@pytest.mark.parametrize("chat", [False, True])
async def test_a_turn_has_its_picture_though_the_bot_lacks_attach_files(standin, room, chat):
    await room.mid_turn()
    room.channel.permissions.attach_files = False
    if chat:
        room.ada.say("She turns away.")
    await room.ben.press("Give a Bonus die")
    assert len(room.panel.files) == 1
    assert not refused(standin)


async def test_nothing_that_stays_is_a_reply_to_a_deleted_panel(room):
    await room.mid_turn()
    for player, label in ((room.ben, "Bonus die"), (room.ada, "End the Turn")):
        room.ada.say("The ferry is late.")
        await player.press(label)
    assert not [message for message in room.channel.history() if message.replies_to]


@pytest.mark.parametrize(
    ("lacking", "where", "named"),
    [
        ("create_public_threads", "thread", "Create Public Threads"),
        ("create_private_threads", "private", "Create Private Threads"),
        ("send_messages_in_threads", "thread", "Send Messages in Threads"),
    ],
)
async def test_no_thread_is_made_for_a_member_who_could_not_make_or_use_one(
    standin, room, lacking, where, named
):
    dan = standin.player("Dan", room.channel, **{lacking: False})
    for command in ("adventure start", "date start"):
        assert f"You lack {named}" in (await dan.slash(command, where=where)).private
    assert not room.channel.threads


async def test_a_guest_who_may_not_make_threads_can_still_accept_a_game_in_one(standin, room):
    dan = standin.player("Dan", room.channel, create_public_threads=False)
    await room.ada.slash("date start", partner=dan, where="thread")
    await dan.press("Accept")
    assert len(room.channel.threads) == 1


async def test_a_private_adventure_tells_its_narrator_how_to_bring_players_in(room):
    assert "mention" in (await room.ada.slash("adventure start", where="private")).private.lower()
