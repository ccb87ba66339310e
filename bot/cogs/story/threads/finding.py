"""The threads near a game that have not joined it. Discord's lists of them hold no message's words."""

from contextlib import suppress
from typing import Any

import discord

from bot.engine.story.passage import id_at
from bot.engine.story.service.threads import JOINED
from bot.engine.table import Table
from bot.engine.view import View
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.message.address import to
from bot.ui.message.screen import Button
from bot.ui.outgoing.access import LOOKUP_FAILURES, find_channel, permissions_in

_MOST_ARCHIVED = 300
_MOST_NAMED = 10


async def nearby(
    call: Call, table: Table[Any], most: int, *, written_in: bool = False
) -> list[discord.Thread]:
    """Those that the caller can see, and that are no other game's. Those with players' posts come first.

    A post that was made while the bot was away is known of only if its writer made the thread.
    """
    known, found = await call.stories.threads.of(table), list[discord.Thread]()
    guild = call.services.client.get_guild(table.guild_id or 0)
    if guild is None:
        return []
    with suppress(*LOOKUP_FAILURES):
        listed = {each.id: each for each in await _listed(guild, table, or_siblings=not written_in)}
        written = {id_ for id_, status in known.items() if status in ("written_in", "told")}
        written |= {
            id_
            for id_, each in listed.items()
            if known.get(id_, "deleted") == "deleted" and _is_a_players(each, table)
        }
        others = () if written_in else (id_ for id_ in listed.keys() - written if known.get(id_) != JOINED)
        member = await _member(call, guild)
        for id_ in (*sorted(written, reverse=True), *sorted(others, reverse=True)):
            if len(found) < most and id_ != table.channel_id:
                with suppress(*LOOKUP_FAILURES):
                    thread = listed.get(id_) or await find_channel(guild, id_)
                    if thread and await _is_on_offer(call, table, thread, member):
                        found.append(thread)
    return found


async def under_the_book(call: Call, view: View) -> tuple[list[str], list[Button]]:
    """Names the threads that a book lacks, and gives a lead the way to add them."""
    table = view.table
    threads = await nearby(call, table, _MOST_NAMED, written_in=True) if view.has_held_seat else []
    if not (threads and view.sees_channel):
        return [], []
    note = tr(
        "Players have written in threads that are not part of the game, so the book lacks them: {threads}. "
        "`/table threads` adds one.",
        threads=[each.mention for each in threads],
    )
    may_add = table.is_lead(call.actor.user_id) and table.channel_id == call.actor.channel_id
    return [note], [Button(tr("Threads"), to("table.threads", table))] if may_add else []


async def _listed(guild: discord.Guild, table: Table[Any], *, or_siblings: bool) -> list[discord.Thread]:
    """Threads do not nest, so a game that lives in one can only have siblings."""
    home = await find_channel(guild, table.channel_id)
    parent = home.parent if or_siblings and isinstance(home, discord.Thread) else home
    if not isinstance(parent, discord.TextChannel | discord.ForumChannel):
        return []
    threads = list(parent.threads)
    if parent.permissions_for(guild.me).read_message_history:
        with suppress(*LOOKUP_FAILURES):
            async for thread in parent.archived_threads(limit=_MOST_ARCHIVED):  # The last archived is first.
                if thread.archive_timestamp.timestamp() < table.body.started_at:
                    break
                threads.append(thread)
    return threads


def _is_a_players(thread: discord.Thread, table: Table[Any]) -> bool:
    is_in_time = not table.ended or thread.id < id_at(table.updated_at + 1)
    return thread.owner_id in table.users and (thread.last_message_id or 0) > table.id and is_in_time


async def _is_on_offer(call: Call, table: Table[Any], thread: discord.Thread, member: discord.Member) -> bool:
    allowed = await permissions_in(thread, member)
    return allowed.view_channel and not await call.stories.threads.is_anothers(table, thread.id)


async def _member(call: Call, guild: discord.Guild) -> discord.Member:
    user = call.interaction.user
    return (
        user
        if isinstance(user, discord.Member) and user.guild.id == guild.id
        else await guild.fetch_member(user.id)
    )
