"""Taking over the words of the practice table's players, whose accounts do not exist on Discord."""

import discord

from bot.cogs.table.access import own_table
from bot.engine.story.authorship import Authorship
from bot.games.protocol import Refusal
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, Button, Screen
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

routes = Routes()

_MOST_ASKED = 5
"""The practice table has three players."""


async def offer(call: Call, authorship: Authorship) -> Screen | None:
    if not await _nonexistent_accounts(call, authorship):
        return None
    text = tr(
        "This game holds words by accounts that do not exist on Discord, such as the practice table's "
        "players. If you wrote them, take them over, so that your yes or no, your edits and `/privacy` "
        "reach them."
    )
    return Screen(
        text, rows=[[Button(tr("Those words are mine"), to("story.take_over", authorship.table), PRIMARY)]]
    )


@routes.handler("story.take_over")
async def take_over(call: Call) -> None:
    table = await own_table(call)  # An import may have been asked for in another channel.
    if not (accounts := await _nonexistent_accounts(call, await call.stories.authorship(table))):
        raise Refusal("There are no words here that you can take over.")
    await call.stories.consent.take_over(table, accounts, call.actor.user_id)
    call.reply.saved = True
    await call.reply.view(
        Screen(tr("Those words are yours now. They keep the names that they were written under."))
    )


async def _nonexistent_accounts(call: Call, authorship: Authorship) -> list[int]:
    """A real account's words stay its own, so that its owner can still have them erased."""
    if not authorship.table.is_lead(call.actor.user_id):
        return []
    unknown = []
    for user_id in sorted(await call.stories.consent.imported_accounts(authorship))[:_MOST_ASKED]:
        try:
            await call.services.client.fetch_user(user_id)
        except discord.NotFound:
            unknown.append(user_id)
        except DISCORD_FAILURES:
            return []
    return unknown
