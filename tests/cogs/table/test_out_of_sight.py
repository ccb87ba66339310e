"""From elsewhere, nobody gets anything newer than when they could last see a game's channel."""

import json
import random

import discord
import pytest

from bot.app import create_bot
from bot.cogs.table.access import CUT_SHORT
from bot.engine.moves import AddLimits, Leave
from testkit.standin.ids import snowflake
from testkit.standin.world import PRIVATE_THREAD
from testkit.wander import GAMES, Wanderer

ONLY_VIEWING = discord.Permissions(view_channel=True)
"""Whoever has Manage Threads sees every private thread."""


async def from_list(player, what):
    await player.slash("table list")
    seen = await player.press(f"1. {what}")
    return seen, b"".join(file for message in seen.messages for file in message.files.values())


@pytest.mark.parametrize("how", ["banned", "put out of the thread", "left the table"])
@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
async def test_what_was_written_since_is_in_no_export_or_book(standin, settings, rules, how):
    engine = (await standin.attach(create_bot(settings))).services.engine
    guild = standin.guild()
    everyone = {"id": str(guild.id), "name": "@everyone", "permissions": str(ONLY_VIEWING.value)}
    guild.dispatch("GUILD_ROLE_UPDATE", {"guild_id": str(guild.id), "role": everyone})
    thread = guild.channel().thread(kind=PRIVATE_THREAD)
    ada, ben = standin.player("Ada", thread), standin.player("Ben", thread)
    thread.people += [ada.id, ben.id]
    names = {ada.id: "Ada", ben.id: "Ben"}
    place = {"table_id": thread.id, "names": names, "guild_id": guild.id, "new_id": snowflake}
    wanderer = await Wanderer.start(engine, rules, random.Random(3), list(names), **place)
    await wanderer.wander(12)
    await wanderer.game.play(ada.id, AddLimits(("Spiders",)))
    await ben.slash("table remind", after=0)
    in_private = ben.at(standin.dm(ben))
    await wanderer.game.play(ada.id, AddLimits(("Wasps",)))
    assert b"Wasps" in (await from_list(in_private, "Export"))[1]

    if how == "banned":
        guild.ban(ben)
    elif how == "left the table":
        await wanderer.game.play(ben.id, Leave())
    else:
        thread.people.remove(ben.id)
    last = (await wanderer.game.table()).version
    await wanderer.game.play(ada.id, AddLimits(("Heights",)))
    await ada.slash("say", text="Heights loom.")  # A book shows no Lines.

    seen, export = await from_list(in_private, "Export")
    assert CUT_SHORT() in seen
    assert (b"Spiders" in export, b"Heights" in export) == (True, False)
    assert json.loads(export)["log"][-1]["version"] <= last
    seen, book = await from_list(in_private, "Keepsake")
    assert CUT_SHORT() in seen
    assert b"Heights" not in book
    for what in ("Export", "Keepsake"):
        assert b"Heights" in (await from_list(ada, what))[1], what
