"""The messages that show a `/say`: drawing, posting, changing and deleting them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.cogs.story import portraits
from bot.engine.story.passage import Passage
from bot.engine.table import Table
from bot.engine.visibility import table_seen
from bot.ui.incoming.call import Call
from bot.ui.message.mentions import readable
from bot.ui.message.paging import messages
from bot.ui.message.screen import Card, Screen
from bot.ui.message.text import bold
from bot.ui.outgoing.channel import Channel
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

_LINK_OR_PING = re.compile(r"\](?=\s*\()|@(?=everyone|here)|`(?=/)")
_CODE_OR_SPOILER = re.compile(r"\\\|\||\\.|```.*?```|`[^`]+`|(?P<spoiler>\|\|.+?\|\|)", re.DOTALL)


def reposted(text: str) -> str:
    """A player's Markdown with no pings or command mentions, and with each link showing where it leads.

    Bars that cover nothing are parted, so that a cut cannot take them for one end of a spoiler.
    """
    safe = _LINK_OR_PING.sub("\\g<0>\u200b", readable(text))
    return _CODE_OR_SPOILER.sub(lambda found: found["spoiler"] or found[0].replace("||", "|\u200b|"), safe)


async def parts_of(call: Call, table: Table[Any], passage: Passage, text: str) -> list[Screen]:
    """Its messages, each of which names its speaker."""
    storyline = call.presenter(table).story
    narrates = passage.seat is not None and storyline.speaks_for_the_world(passage.seat)
    name = passage.speaker or (table.rules.lead_title() if narrates else passage.name)
    card = Card(body=reposted(text), colour=storyline.colour(table, passage.character))
    public = table_seen(table, None)  # By the time it is reworded, its speaker may have gone offstage.
    if passage.character is not None and passage.character in {role.id for role in storyline.cast(public)}:
        card = replace(card, thumbnail=await portraits.thumbnail(call, public, passage.character))
    return [replace(part, text=bold(name)) for part in messages(Screen(bold(name), card))]


async def post(call: Call, parts: Sequence[Screen]) -> list[int]:
    """All of it, or as far as Discord allows, none of it."""
    ids: list[int] = []
    try:
        for part in parts:
            ids.append(await call.reply.send_one(part, private=False))  # noqa: PERF401
    except DISCORD_FAILURES:
        for message_id in ids:
            with suppress(*DISCORD_FAILURES):
                await call.reply.delete(message_id)
        raise
    return ids


async def show_instead(call: Call, said: Passage, parts: Sequence[Screen]) -> bool:
    """Draws over those of its messages that are still there, and deletes any that are left over.

    It says whether there was one for each part.
    """
    channel, left = Channel(call.services.client, said.channel_id or 0), list(parts)
    for message_id in (said.id, *said.continued):
        with suppress(discord.NotFound):
            await (channel.edit(message_id, left[0]) if left else channel.delete(message_id))
            del left[:1]
    return not left
