"""Asks a player in private about keeping their posts, for as long as they have not answered."""

from dataclasses import replace
from typing import Any

from cachetools import LRUCache

from bot.cogs.story import consent, roles, words
from bot.engine import events
from bot.engine.change import Change
from bot.engine.story.archive import Archive
from bot.engine.table import Table
from bot.ui.incoming.call import Call
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Screen

_MOST_REMEMBERED = 8192
_NOT_YET = (
    "📖 Your posts here are **not** being kept for the game's book, because you have not said yes. "
    "A yes covers your earlier posts too."
)


class Asker:
    """It asks when a player joins, and at their first move in each part of a game that has parts."""

    def __init__(self) -> None:
        # Only in memory: after a restart, the worst that happens is one more question.
        self._last_part: LRUCache[tuple[int, int], int] = LRUCache(_MOST_REMEMBERED)

    async def after_move(self, call: Call, change: Change[Any]) -> None:
        table, user_id = change.table, call.actor.user_id
        if table.ended or table.paused or user_id not in table.users:
            return
        # Whoever opens a game has the question in its first message.
        if any(isinstance(event, events.Opened | events.Undone) for event in change.events):
            return
        part = call.presenter(table).story.part(table)
        if part is None:
            if _has_just_joined(call, change):
                await _ask(call, table, consent.question(table))
        elif part > self._last_part.get((table.id, user_id), -1):
            self._last_part[table.id, user_id] = part
            await _ask(call, table, _reminder(table) if part else consent.question(table))


def _has_just_joined(call: Call, change: Change[Any]) -> bool:
    """By taking a seat, or with a first character."""
    storyline, user_id = call.presenter(change.table).story, call.actor.user_id
    if user_id not in change.before.users:
        return True
    seats = change.table.seats_of(user_id)
    named = (role for event in change.events for role in storyline.named(event))
    return any(role.seat in seats for role in named) and not roles.own(
        storyline, change.before, user_id, offstage=True
    )


def _reminder(table: Table[Any]) -> Screen:
    """Either answer redraws it as `/table story`."""
    yes = replace(consent.yes_button(table), address=to("table.story", table, 1))
    no = Button(words.STOP, to("table.story", table, 0))
    return Screen(_NOT_YET, rows=[[yes, no]])


async def _ask(call: Call, table: Table[Any], question: Screen) -> None:
    writer = (await Archive(call.engine.database).writers.at(table.id)).get(call.actor.user_id)
    if (writer is None or writer.keep is None) and not await consent.obstacle_at(call, table):
        await call.reply.private(question)
