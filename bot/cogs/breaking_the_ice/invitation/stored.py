"""The invitation that a button belongs to."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.cogs.table.invitations import CLOSED
from bot.engine.locks import Locks
from bot.games.protocol import Refusal
from bot.language import Plural, tr
from bot.store.queries.invitations import LAPSES_AFTER, Invitation, InvitationStore
from bot.store.schema import DAY
from bot.ui.incoming.call import Call
from bot.ui.message.screen import Screen

locks = Locks()


def store(call: Call) -> InvitationStore:
    return InvitationStore(call.engine.database)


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
            await call.reply.update(Screen(CLOSED()))
            raise Refusal("That invitation has been withdrawn. /date start makes a new one.")
        yield invitation


def check_user(call: Call, user_id: int) -> None:
    if call.actor.user_id != user_id:
        raise Refusal("That button is for someone else. /date start makes an invitation of your own.")
