"""Ending a game, even one whose panel cannot be shown: damaged, barred from its channel, or without one."""

from dataclasses import replace
from typing import Any

from bot.cogs.table.access import is_deleted, speak_if_here
from bot.cogs.table.play import cancel
from bot.engine import moves
from bot.engine.damage import DamagedGame
from bot.engine.play.safety import lacks_restriction
from bot.engine.play.seats import check_may_end
from bot.engine.table import Actor, Table
from bot.games.protocol import Refusal
from bot.language import Text, tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import Address, to, to_move
from bot.ui.message.screen import DANGER, Button, Screen

routes = Routes()

_QUESTION = Text(
    "End this game of **{game}** for everyone? Its record and keepsake are kept.\n"
    "This is final: it reveals the dice's seed, from which even hidden rolls can be worked out."
)
_DAMAGED_QUESTION = Text(
    "This game is damaged, and I cannot read it. End it, so that its channel can hold another? "
    "Nothing is deleted."
)
_ENDED = Text("The game has ended. Its players still find it in `/table list`.")


async def end(call: Call) -> None:
    try:
        table = await call.table(despite_rating=True)
    except DamagedGame as damaged:
        await _ask(call, _DAMAGED_QUESTION(), _confirmed(damaged.table_id))
        return
    check_may_end(table, call.actor)
    question = _QUESTION(game=table.rules.name)
    if lacks_restriction(table, call.actor):
        await _ask(call, question, _confirmed(table.id))
    elif untold := call.presenter(table).left_untold(table):
        await _ask(call, f"{question}\n⚠️ {untold}", to_move(table, moves.End()))
    else:
        await _ask(call, question, to_move(table, moves.End()))


@routes.handler("table.end_without_panel")
async def end_without_panel(call: Call, table_id: int, sure: bool = False) -> None:
    """It draws no last panel, and so works from `/table list` in any channel."""
    try:
        table = await call.engine.load(table_id)
    except DamagedGame:
        if sure:
            await call.engine.end_damaged(table_id, call.actor)
            await call.reply.view(Screen(_ENDED()))
        else:
            await _ask(call, _DAMAGED_QUESTION(), _confirmed(table_id))
        return
    if table is None or table.ended:
        raise Refusal("That game is no longer running.")
    speak_if_here(call, table)
    actor = await _actor_at_table(call, table)
    check_may_end(table, actor)
    if not sure:
        await _ask(call, _QUESTION(game=table.rules.name), _confirmed(table_id))
        return
    presence = call.stories.presence
    seen_to, newest = await presence.seen_to(table), await presence.newest(table)
    await call.engine.play(table_id, actor, moves.End())
    call.reply.saved = True
    # Nobody sees a deleted channel, so whoever had seen all that was in it may see its ending too.
    await presence.note_seen(
        table, [user for user in seen_to if seen_to[user] >= newest], call.interaction.id
    )
    call.services.client.dispatch("game_ended", table_id)
    await call.reply.view(Screen(_ENDED()))
    if table.channel_id == call.actor.channel_id:
        await call.reply.public(Screen(_ENDED()))


async def _actor_at_table(call: Call, table: Table[Any]) -> Actor:
    """The caller as if in the game's channel. From elsewhere, that is allowed only once it is deleted."""
    actor = call.actor
    if table.channel_id == actor.channel_id:
        return actor
    moderates = actor.moderator and actor.guild_id == table.guild_id
    if not (moderates or actor.user_id in table.users):
        raise Refusal("That is not one of your games. /table list shows them.")
    if not await is_deleted(call.services.client, table.guild_id, table.channel_id):
        raise Refusal("That game's channel is still there. End it in that channel, with /table end.")
    return replace(actor, channel_id=table.channel_id, moderator=moderates)


def _confirmed(table_id: int) -> Address:
    return to("table.end_without_panel", None, table_id, True)


async def _ask(call: Call, question: str, yes: Address) -> None:
    await call.reply.private(
        Screen(question, rows=[[Button(tr("End the game"), yes, DANGER), cancel(tr("Keep playing"))]])
    )
