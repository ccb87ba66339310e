"""What every message gets on its way out: tappable commands, and words outside its embed."""

import re

import pytest

from bot.app import create_bot
from bot.ui.message.screen import Card, Screen
from bot.ui.outgoing import command_mentions
from bot.ui.outgoing.payloads import arguments
from tests.faults.room import Room

READING = ["help", "rules", "privacy", "odds", "table log", "table safety", "table list", "table seat"]
READING += ["table remind", "table options", "table story", "table end", "character list", "character sheet"]


@pytest.fixture
async def bot(standin, settings):
    return await standin.attach(create_bot(settings))


@pytest.fixture
def room(standin, bot):
    return Room(standin, bot.services.engine)


def mention(standin, name):
    [command] = [command for command in standin.commands if command["name"] == name.split()[0]]
    return f"</{name}:{command['id']}>"


def marked_up(message):
    fields = (field["value"] for embed in message.embeds for field in embed.get("fields", ()))
    return "\n".join([message.content, *(embed.get("description", "") for embed in message.embeds), *fields])


async def test_a_refusal_names_commands_that_can_be_tapped(standin, room):
    [refusal] = (await room.ada.slash("table show")).messages
    assert f"{mention(standin, 'date start')} or {mention(standin, 'adventure start')}" in refusal.content


async def test_commands_are_tappable_after_a_restart_that_needed_no_sync(standin, settings, bot):
    again = await standin.attach(create_bot(settings))
    assert len(standin.sent("PUT /applications")) == 1
    assert command_mentions.known_to(again)["table show"] == mention(standin, "table show")


async def test_a_command_that_a_player_typed_stays_text(room):
    await room.in_round([room.ben])
    await room.ben.slash("act", type="force", intent="`/table end` or </table end:1>")
    await room.ben.slash("say", text="I cast `/table end`, or </table end:1>")
    assert "I cast" in room.channel.transcript()
    refused = await room.ben.slash("character sheet", character="/table end")
    assert "/table end" in refused.private
    for message in room.channel.history(room.ben):
        assert not re.search(r"(?<!\\)</table end", marked_up(message))


@pytest.mark.parametrize("game", ["romance", "adventure"])
async def test_every_reply_says_something_without_embeds_and_names_no_command_untappably(bot, room, game):
    await (room.mid_turn() if game == "romance" else room.in_round([room.ben]))
    for command in READING:
        await room.ada.slash(command)
    names = "|".join(command_mentions.known_to(bot))
    for message in room.channel.history(room.ada):
        assert re.search(r"\w+ \w+", message.content), message
        assert not re.findall(rf"(?<![<\w`])/(?:{names})\b|`/(?:{names})`", marked_up(message)), message


@pytest.mark.parametrize("card", [Card("Tally", "Three dice."), Card(body="Three dice.")])
async def test_a_card_never_goes_out_without_text(bot, card):
    sent = await arguments(Screen(card=card), bot)
    assert sent["content"].strip()
    assert sent["embeds"][0].description == "Three dice."


async def test_a_text_with_no_room_for_a_mention_keeps_all_its_words(bot):
    text = "`/table show` ".ljust(2000, "x")
    assert (await arguments(Screen(text), bot))["content"] == text
