"""The invitation that a button belongs to."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.cogs.table.invitations import store
from bot.engine.locks import Locks
from bot.games.protocol import Refusal
from bot.language import Plural, Text, tr
from bot.store.queries.invitations import LAPSES_AFTER, Invitation
from bot.store.schema import DAY
from bot.ui.incoming.call import Call
from bot.ui.message.screen import Screen

locks = Locks()


class Forgotten(Refusal):
    """It is newer than the backup that the bot was restored from, or its maker has erased their data."""

    def __init__(self) -> None:
        super().__init__(Text("I no longer have that invitation. /date start makes a new one."))


@asynccontextmanager
async def pressed(call: Call, invitation_id: int) -> AsyncIterator[Invitation]:
    """It gives one press at a time, and only of an invitation that is still open."""
    async with locks[invitation_id]:
        message, invitation = call.interaction.message, await store(call).by_id(invitation_id)
        if message is None or not message.components or await call.engine.load(invitation_id):
            raise Refusal("That invitation has been answered already.")
        lapses_at = invitation.lapses_at if invitation else message.created_at.timestamp() + LAPSES_AFTER
        if call.actor.at >= lapses_at:
            await call.reply.update(Screen(tr("This invitation has lapsed.")))
            raise Refusal(
                Plural(
                    "That invitation lapsed after {n} day. /date start makes a new one.",
                    "That invitation lapsed after {n} days. /date start makes a new one.",
                    LAPSES_AFTER // DAY,
                )
            )
        if invitation is None or invitation.message_id != message.id:
            raise Forgotten
        yield invitation


def check_user(call: Call, user_id: int) -> None:
    if call.actor.user_id != user_id:
        raise Refusal("That button is for someone else. /date start makes an invitation of your own.")
