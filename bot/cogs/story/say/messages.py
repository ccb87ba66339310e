"""The messages that show a `/say`: drawing, posting, changing and deleting them."""

import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal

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

Redrawn = Literal["whole", "start", "missing", "refused"]
"""The channel shows the new words or only their start, no longer has the `/say`, or was not changed."""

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
        await delete_all(call.reply.delete, ids)
        raise
    return ids


async def redraw(call: Call, said: Passage, parts: Sequence[Screen]) -> Redrawn:
    """Draws over those of its messages that are still there, and deletes any that are left over."""
    channel, ids, drawn = Channel(call.services.client, said.channel_id or 0), [said.id, *said.continued], 0
    while ids and drawn < len(parts):
        try:
            await channel.edit(ids.pop(0), parts[drawn])
        except discord.NotFound:
            continue
        except DISCORD_FAILURES:
            return "refused"
        drawn += 1
    if not await delete_all(channel.delete, ids):
        return "refused"
    return "whole" if drawn == len(parts) else "start" if drawn else "missing"


async def delete_all(delete: Callable[[int], Awaitable[None]], message_ids: Iterable[int]) -> bool:
    """Tries each, whatever became of the last, and says whether all of them are gone."""
    all_gone = True
    for message_id in message_ids:
        try:
            await delete(message_id)
        except DISCORD_FAILURES as error:
            all_gone &= isinstance(error, discord.NotFound)
    return all_gone
