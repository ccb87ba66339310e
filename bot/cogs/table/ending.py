"""Ending a game, even one whose panel cannot be shown: damaged, barred from its channel, or without one."""

from dataclasses import replace
from typing import Any

from bot.cogs.table.access import is_deleted, speak_if_here
from bot.cogs.table.moderating import DEAD_AFTER_DAYS, days_idle, is_moderator, standing_at
from bot.cogs.table.play import cancel
from bot.engine import moves
from bot.engine.change import Change
from bot.engine.damage import DamagedGame
from bot.engine.play.safety import lacks_restriction
from bot.engine.play.seats import check_may_end
from bot.engine.table import Actor, Table
from bot.games.protocol import Refusal
from bot.language import Text, speaking, tr, trn
from bot.ui.incoming.call import Call, actor_of
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import Address, to, to_move
from bot.ui.message.screen import DANGER, Button, Screen
from bot.ui.outgoing.channel import Channel
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES
from bot.ui.panel.presenter import Record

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
    """It needs no panel, and so works from `/table list` in any channel."""
    try:
        table = await call.engine.load(table_id)
    except DamagedGame:
        if sure:
            await call.engine.end_damaged(table_id, replace(call.actor, moderator=is_moderator(call)))
            await call.reply.view(Screen(_ENDED()))
        else:
            await _ask(call, _DAMAGED_QUESTION(), _confirmed(table_id))
        return
    if table is None or table.ended:
        raise Refusal("That game is no longer running.")
    speak_if_here(call, table)
    deleted = await is_deleted(call.services.client, table.guild_id, table.channel_id)
    if deleted or (table.channel_id == call.actor.channel_id and lacks_restriction(table, call.actor)):
        await _end_unshown(call, table, sure)
    else:
        await _end_dead(call, table, sure)


async def _end_unshown(call: Call, table: Table[Any], sure: bool) -> None:
    moderates = is_moderator(call) and call.actor.guild_id == table.guild_id
    if not (moderates or call.actor.user_id in table.users):
        raise Refusal("That is not one of your games. /table list shows them.")
    actor = _as_if_at(call, table, moderator=moderates)
    check_may_end(table, actor)
    if not sure:
        await _ask(call, _QUESTION(game=table.rules.name), _confirmed(table.id))
        return
    presence = call.stories.presence
    seen_to, newest = await presence.seen_to(table), await presence.newest(table)
    await call.engine.play(table.id, actor, moves.End())
    # Nobody sees a deleted channel, so whoever had seen all that was in it may see its ending too.
    await presence.note_seen(
        table, [user for user in seen_to if seen_to[user] >= newest], call.interaction.id
    )
    await _ended(call, table)
    if table.channel_id == call.actor.channel_id:
        await call.reply.public(Screen(_ENDED()))


async def _end_dead(call: Call, table: Table[Any], sure: bool) -> None:
    """It is checked again once they are sure, as someone may have played meanwhile."""
    standing = await standing_at(call, table.channel_id, deleted=False)
    if not (standing.moderates and table.guild_id and table.guild_id == call.actor.guild_id):
        raise Refusal("That game's channel is still there. End it in that channel, with /table end.")
    idle = (await days_idle(call, table.guild_id)).get(table.id, 0)
    if idle < DEAD_AFTER_DAYS:
        raise Refusal("That game has been played lately. To end it anyway, use /table end in its channel.")
    if not sure:
        question = f"<#{table.channel_id}> · {_idle_for(idle)}\n{_QUESTION(game=table.rules.name)}"
        await _ask(call, question, _confirmed(table.id))
        return
    actor = replace(_as_if_at(call, table, moderator=True), age_restricted=standing.age_restricted)
    change = await call.engine.play(table.id, actor, moves.End())
    await _ended(call, table)
    try:
        await _tell_players(call, change, idle, with_panel=not lacks_restriction(table, actor))
    except DISCORD_FAILURES:
        untold = tr(
            "I could not post in {channel}, so its players have not been told.",
            channel=f"<#{table.channel_id}>",
        )
        await call.reply.private(Screen(untold))


async def _tell_players(call: Call, change: Change[Any], idle: int, *, with_panel: bool) -> None:
    with speaking(change.table.body.language):
        word = Screen(f"{_idle_for(idle)} {_ENDED}")
    if with_panel:
        await call.services.publisher.publish(call.delivery(change.table), change, [Record(word)])
    else:
        await Channel(call.services.client, change.table.channel_id).public(word)


def _idle_for(days: int) -> str:
    return trn("Nobody has played for {n:,} day.", "Nobody has played for {n:,} days.", days)


async def _ended(call: Call, table: Table[Any]) -> None:
    call.reply.saved = True
    call.services.client.dispatch("game_ended", table.id)
    await call.reply.view(Screen(_ENDED()))


def _as_if_at(call: Call, table: Table[Any], *, moderator: bool) -> Actor:
    return replace(actor_of(call.interaction), channel_id=table.channel_id, moderator=moderator)


def _confirmed(table_id: int) -> Address:
    return to("table.end_without_panel", None, table_id, True)


async def _ask(call: Call, question: str, yes: Address) -> None:
    await call.reply.private(
        Screen(question, rows=[[Button(tr("End the game"), yes, DANGER), cancel(tr("Keep playing"))]])
    )
