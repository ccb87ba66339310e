"""A server's open invitations, to any game. Discord is asked about each, since it may have been deleted."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.language import Text, tr
from bot.store.queries.invitations import Invitation, InvitationStore
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.paging import one_page
from bot.ui.message.screen import Button, Card, Screen
from bot.ui.message.text import bold, quote
from bot.ui.outgoing.access import (
    LOOKUP_FAILURES,
    find_channel,
    is_age_restricted,
    is_restricted_in_cache,
    sight_of,
)
from bot.ui.outgoing.channel import link
from bot.ui.server_rules import guild_of

routes = Routes()

CLOSED = Text("This invitation is no longer open.")
MOST_OPEN = 3
"""For one member in one server."""
_MOST_LISTED = 100
_A_PAGE = 4


def store(call: Call) -> InvitationStore:
    return InvitationStore(call.engine.database)


@routes.handler("table.invitations")
async def show(call: Call, page: int = 0) -> None:
    found, confirmed = [each async for each in _in_sight(call)], set[int]()
    while True:
        shown, page_buttons = one_page(found, page, partial(to, "table.invitations", None), _A_PAGE)
        if not (unconfirmed := next((each for each in shown if each.id not in confirmed), None)):
            break
        if await _is_still_posted(call, unconfirmed):
            confirmed.add(unconfirmed.id)
        else:
            found.remove(unconfirmed)
    rows = [*page_buttons, [Button(tr("Your games"), to("table.list"))]]
    if not shown:
        await call.reply.view(Screen(tr("No invitation that you can see is open now."), rows=rows))
        return
    text = tr("These people are looking for a partner. Go to an invitation to answer it.")
    await call.reply.view(Screen(text, Card(tr("Open invitations"), _entries(call, shown)), rows))


async def buttons(call: Call) -> list[Button]:
    """The way to the list, if it has anything for the caller."""
    async for invitation in _in_sight(call):
        if await _is_still_posted(call, invitation):
            return [Button(tr("Open invitations"), to("table.invitations"))]
    return []


async def own(call: Call) -> list[Invitation]:
    """The caller's in this server that count towards `MOST_OPEN`, if they may have reached it."""
    actor = call.actor
    found = await store(call).listed(actor.guild_id or 0, actor.at, _MOST_LISTED, user_id=actor.user_id)
    return [each for each in found if await _is_still_posted(call, each)] if len(found) >= MOST_OPEN else []


def link_to(invitation: Invitation) -> str:
    address = link(invitation.guild_id, invitation.channel_id, invitation.message_id)
    go = tr("Go there")
    return f"<#{invitation.channel_id}> · <t:{invitation.created_at}:R> · [{go}]({address})"


def _entries(call: Call, invitations: Sequence[Invitation]) -> str:
    def lines(each: Invitation) -> list[str]:
        return [f"{bold(each.name)} · {call.engine.games[each.game].name}", quote(each.pitch), link_to(each)]

    return "\n\n".join("\n".join(filter(None, lines(each))) for each in invitations)


async def _in_sight(call: Call) -> AsyncIterator[Invitation]:
    """Those that await an answer in channels that the caller may read from here, the newest first."""
    if not (guild := guild_of(call)):
        return
    readable = dict[int, bool]()
    for invitation in await store(call).listed(guild.id, call.actor.at, _MOST_LISTED, guest_id=None):
        if invitation.channel_id not in readable:
            readable[invitation.channel_id] = await _may_read(call, guild, invitation.channel_id)
        if readable[invitation.channel_id]:
            yield invitation


async def _may_read(call: Call, guild: discord.Guild, channel_id: int) -> bool:
    sight = await sight_of(guild, channel_id, call.interaction.user)
    if not (sight and sight.allowed.read_message_history):
        return False
    # A pitch from an age-restricted channel may be adult.
    return is_age_restricted(call.interaction) or is_restricted_in_cache(sight.channel) is False


async def _is_still_posted(call: Call, invitation: Invitation) -> bool:
    """False if there is no telling, or its maker has left. One that is known to have gone is forgotten."""
    if not (guild := guild_of(call)):
        return False
    with suppress(*LOOKUP_FAILURES):
        if channel := await find_channel(guild, invitation.channel_id):
            if not channel.permissions_for(guild.me).read_message_history:
                return False
            await guild.fetch_member(invitation.user_id)
            with suppress(discord.NotFound):
                if (await channel.fetch_message(invitation.message_id)).components:
                    return True
        await store(call).delete(invitation.id)
    return False
