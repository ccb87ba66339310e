"""Letting the Narrator know of a player's secret roll, which the channel must not hear of."""

import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

import discord

from bot.cogs.table.notifications import dms
from bot.cogs.two_dice import markdown
from bot.engine.change import Change
from bot.engine.events import Entry, game_events, taken_back
from bot.engine.table import Table
from bot.games.two_dice import events
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import NARRATOR
from bot.games.two_dice.limits import MOST_RECENT
from bot.games.two_dice.rules import RULES
from bot.games.two_dice.state import Adventure
from bot.language import tr, trn
from bot.ui.incoming.call import Call
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, Button, Screen
from bot.ui.outgoing.channel import Channel
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

log = logging.getLogger(__name__)

_READ_AT_ONCE = 20


async def publish(call: Call, change: Change[Adventure]) -> None:
    """In a Round the roll goes to the Narrator's list, so they are called only when that is complete."""
    if change.table.state.unposted == change.before.state.unposted:
        await call.publish(change)
        if await _send_dm(call, change.table):
            notice = tr("I sent the Narrator a DM to say that there is a secret roll.")
        else:
            notice = tr(
                "The Narrator has not been told yet. "
                "I tell them privately at their next move, so if it cannot wait, let them know yourself."
            )
        if not change.made_secret:  # The Narrator is most likely in that thread.
            await call.reply.private(Screen(notice))
    elif change.table.state.waiting:
        await call.publish(change)
    else:  # The panel shows that everyone has acted, so it may move and ping as after an open roll.
        await call.publish(change.without_record())


async def tell_narrator(call: Call, change: Change[Any]) -> None:
    """After a move of the Narrator's, while it can still be answered: the secret rolls since their last."""
    table, user_id = change.table, call.actor.user_id
    if (
        table.rules is not RULES
        or table.ended
        or not (table.is_lead(user_id) and _is_play(change.entry, user_id))
    ):
        return
    if rolls := await _new_rolls(call, change):
        who = markdown.names_in_brief(roll.who for roll in rolls)
        row = [Button(tr("Recent rolls"), to("adventure.rolls", table), PRIMARY), dms.switch(table)]
        news = trn(
            "{names} rolled in secret since your last move.",
            "{names} rolled in secret since your last move.",
            len({roll.who for roll in rolls}),
            names=who,
        )
        if rolls[0].key not in {action.key for action in table.state.recent}:
            news += " " + tr("The older rolls are in `/table log`.")
        await call.reply.private(Screen(f"🙈 {news}", rows=[row]))


async def _new_rolls(call: Call, change: Change[Adventure]) -> list[Action]:
    """Oldest first. The log is read only while there is a secret roll that could be new."""
    recent, rolls, undone = change.before.state.recent, list[Action](), set[int]()
    unfound = {action.key for action in recent if _is_secret(action)}
    # Later rolls may have pushed one out, unless the Narrator has moved since.
    overflowed = len(recent) == MOST_RECENT and all(action.who.seat != NARRATOR for action in recent)
    if not (unfound or overflowed):
        return []
    async with aclosing(_since_last_play(call, change.before)) as entries:
        async for entry in entries:
            undone |= taken_back(entry)
            if entry.version not in undone and entry.author and entry.author.user_id:
                acted = [e for e in entry.events if isinstance(e, events.Acted) and e.within != "round"]
                rolls += [event.action for event in reversed(acted) if _is_secret(event.action)]
                unfound -= {event.action.key for event in acted}
            overflowed &= not (entry.author and entry.author.seat == NARRATOR and game_events([entry]))
            if not (unfound or overflowed):
                break
    known = {event.action.key for event in change.events if isinstance(event, events.Ruled)}
    known |= {action.key for action in change.table.state.recent if not action.hidden}
    return [action for action in reversed(rolls) if action.key not in known]


async def _since_last_play(call: Call, table: Table[Adventure]) -> AsyncGenerator[Entry, None]:
    """Newest first."""
    moves = call.engine.log_batches(table, last=table.version, newest_first=True, size=_READ_AT_ONCE)
    async with aclosing(moves):
        async for batch in moves:
            for entry in batch:
                if _is_play(entry, call.actor.user_id):
                    return
                yield entry


def _is_secret(action: Action) -> bool:
    return action.hidden and action.by_player


def _is_play(entry: Entry, user_id: int) -> bool:
    """Whether it is a move in the game by this account. The table's own moves may be anonymous."""
    return bool(entry.author and entry.author.user_id == user_id and game_events([entry]))


async def _send_dm(call: Call, table: Table[Adventure]) -> bool:
    """Whether it was sent. It holds nothing of the roll, since no undo or erasure could reach it there."""
    client, narrator = call.services.client, table.body.sitters[NARRATOR]
    if not (narrator.user_id and narrator.takes_dms):
        return False
    channel = f"<#{table.channel_id}>"
    text = tr(
        "A player has made a secret roll in {channel}. "
        "To see it, choose **Narrator's tools** in the panel's menu, then **Recent rolls**.",
        channel=channel,
    )
    notice = Screen(f"🙈 {text}", rows=[[dms.switch(table)]])
    try:
        direct = await client.create_dm(discord.Object(narrator.user_id))
        await Channel(client, direct.id).public(notice)
    except DISCORD_FAILURES as error:
        log.info("Table %d: a DM to the Narrator failed: %r", table.id, error)
        return False
    return True
