"""Each player's own yes or no to having their posts kept, asked where they join."""

import logging
from typing import Any

from bot.cogs.story import words
from bot.cogs.story.history import Obstacle, has_message_content, obstacle_in_place
from bot.engine.story.archive import Archive
from bot.engine.story.story import Story
from bot.engine.table import Table
from bot.ui.incoming.call import Call
from bot.ui.message.address import to
from bot.ui.message.screen import SUCCESS, Button, Row, Screen
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

log = logging.getLogger(__name__)


async def record(call: Call, table: Table[Any], *, keep: bool) -> int:
    """Stores the caller's answer. A no deletes what was gathered or kept of theirs, and says how much."""
    database, user_id = call.engine.database, call.actor.user_id
    writers = Archive(database).writers
    if keep:
        await writers.agree(table.id, user_id)
        return 0
    deleted = await writers.refuse(table.id, user_id, ("chat", "kept"))
    database.scour_soon()
    return deleted


async def obstacle_at(call: Call, table: Table[Any]) -> Obstacle | None:
    """Why chat cannot be kept, as far as can be told without reading any."""
    if obstacle := obstacle_in_place(call, table):
        return obstacle
    return None if await has_message_content(call.services.client) else Obstacle.CONTENT


async def announce(call: Call, table: Table[Any]) -> None:
    """Opens a new game's channel with one line: the question, or why chat will not be kept."""
    obstacle = await obstacle_at(call, table)
    if not (obstacle or call.interaction.app_permissions.read_message_history):
        obstacle = Obstacle.PERMISSION  # The game is in a new thread, which has this channel's permissions.
    notice = Screen(f"📖 {words.CAUSES[obstacle]} {words.INSTEAD}") if obstacle else question(table)
    try:
        await call.delivery(table).send(notice)
    except DISCORD_FAILURES as error:  # The game has begun, so its panel matters more than this.
        log.warning("Discord did not take a game's opening line: %r", error)


def question(table: Table[Any]) -> Screen:
    return Screen(words.ASK, rows=[[yes_button(table)]])


def yes_button(table: Table[Any]) -> Button:
    return Button(words.KEEP, to("story.keep", table), SUCCESS, "📖")


def offer(table: Table[Any], story: Story) -> list[Row]:
    return [[yes_button(table)]] if story.unanswered else []
