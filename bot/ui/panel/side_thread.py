"""What a move leaves in the side thread where it was made. The panel stays in the game's channel."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.engine.table import Table
from bot.language import tr
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Screen
from bot.ui.outgoing.delivery import Delivery, Posted
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES
from bot.ui.panel import refused
from bot.ui.panel.presenter import Record
from bot.ui.panel.prompts import Prompts

log = logging.getLogger(__name__)


async def post(thread: Delivery, records: Sequence[Record], prompts: Prompts) -> list[Record]:
    """Gives those that the thread did not take.

    A ping would add its target to a private thread, and might not reach them in another channel.
    """
    unsent = list(records)
    if not thread.is_open_thread:
        unsent = [replace(record, screen=replace(record.screen, ping=frozenset())) for record in records]
    try:
        await refused.send_records(unsent, thread, prompts)
    except DISCORD_FAILURES as error:
        log.warning("A side thread did not take a record: %r", error)
    return unsent


class StatusLines:
    """One table's. In a side thread, a line with a button stands in for the panel until the next move."""

    def __init__(self) -> None:
        self._lines: dict[int, tuple[Posted, bool]] = {}
        """By thread, each with whether it pings anyone."""

    def outdated(self, thread: Delivery | None) -> list[Posted]:
        """A ping stays until its own thread moves on, or its target would not know where to look."""
        here = thread and thread.channel_id
        going = [id_ for id_, (_, pings) in self._lines.items() if id_ == here or not pings]
        return [self._lines.pop(id_)[0] for id_ in going]

    async def post(self, thread: Delivery, table: Table[Any], text: str, ping: frozenset[int]) -> bool:
        button = Button(tr("Show me the panel"), to("table.show", table))
        mentions = "".join(f"<@{user}> " for user in sorted(ping))
        try:
            sent = await thread.send(Screen(mentions + text, rows=[[button]], ping=ping))
        except DISCORD_FAILURES as error:
            log.warning("A side thread did not take its status line: %r", error)
            return False
        self._lines[thread.channel_id] = replace(sent, channel_id=thread.channel_id), bool(ping)
        return True
