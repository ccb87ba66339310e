"""What a move leaves in the side thread where it was made. The panel stays in the game's channel."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from bot.language import tr
from bot.ui.message.screen import Screen
from bot.ui.outgoing.delivery import Delivery
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES
from bot.ui.panel import refused
from bot.ui.panel.presenter import Record
from bot.ui.panel.prompts import Prompts

log = logging.getLogger(__name__)


def way_to_panel(channel_id: int, news: str) -> Screen:
    where = tr("The panel is in {channel}.", channel=f"<#{channel_id}>")
    return Screen(f"{news}\n-# {where}".lstrip())


def for_thread(thread: Delivery, records: Sequence[Record]) -> list[Record]:
    """A ping would add its target to a private thread, and might not reach them in another channel."""
    if thread.is_open_thread:
        return list(records)
    return [replace(record, screen=replace(record.screen, ping=frozenset())) for record in records]


async def post(thread: Delivery, records: Sequence[Record], prompts: Prompts) -> list[Record]:
    """Gives those that the thread did not take."""
    unsent = list(records)
    try:
        await refused.send_records(unsent, thread, prompts)
    except DISCORD_FAILURES as error:
        log.warning("A side thread did not take a record: %r", error)
    return unsent
