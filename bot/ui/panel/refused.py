"""What goes out in place of a record or a panel that Discord will not take, so that play is never held up."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from bot.language import Text
from bot.ui.message.paging import messages
from bot.ui.message.screen import Screen
from bot.ui.outgoing.delivery import Delivery, Posted
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES, is_about_content, is_blocked, may_be_about_size
from bot.ui.panel.presenter import Record
from bot.ui.panel.prompts import Prompts

log = logging.getLogger(__name__)

_SMALL = 4000
"""Bytes. Discord's true limit is not known."""

_RECORD_REFUSED = Text("Discord would not take a message of mine here. `/table log` has what happened.")
_RECORD_BLOCKED = Text("This server's AutoMod blocked a message of mine. `/table log` has what happened.")
_PANEL_REFUSED = Text("Discord would not take the whole panel, so some of its words are missing.")
_PANEL_BLOCKED = Text("This server's AutoMod blocked some of the panel's words, so they are missing.")


async def send_records(unsent: list[Record], delivery: Delivery, prompts: Prompts) -> None:
    """Takes each off the list once it has gone out."""
    while unsent and delivery.has_message_to_spare:
        sent = await _send_record(unsent[0], delivery)
        if isinstance(sent, Posted):
            prompts.watch(replace(sent, channel_id=delivery.channel_id), unsent.pop(0))
        else:
            unsent[:1] = sent


async def _send_record(record: Record, delivery: Delivery) -> Posted | list[Record]:
    """Gives its message, or else what is to be sent in its place. It raises if the record should wait."""
    try:
        return await delivery.send(record.screen)
    except DISCORD_FAILURES as error:
        if is_about_content(error):
            log.log(
                logging.INFO if is_blocked(error) else logging.ERROR, "Discord refused a record: %r", error
            )
            pointer = Screen(_RECORD_BLOCKED() if is_blocked(error) else _RECORD_REFUSED())
            return [] if record.screen == pointer else [Record(pointer, unnamed=record.unnamed)]
        if not may_be_about_size(error) or record.unnamed:  # An announcement is tried again by itself.
            raise
    if len(parts := messages(record.screen, _SMALL)) > 1:
        return [replace(record, screen=part) for part in parts]
    return await _after_pointer(record, delivery)


async def _after_pointer(record: Record, delivery: Delivery) -> Posted | list[Record]:
    """The pointer tells an outage from a fault of the record's, and stays only if that fails once more."""
    pointer = await delivery.send(Screen(_RECORD_REFUSED()))
    try:
        posted = await delivery.send(record.screen)
    except DISCORD_FAILURES as error:
        log.error("Discord keeps failing a record: %r", error)
        return []
    await delivery.delete(pointer)
    return posted


async def send_panel(screen: Screen, delivery: Delivery) -> Posted:
    """With fewer and fewer words, if need be."""
    try:
        return await delivery.send(screen)
    except DISCORD_FAILURES as error:
        failure: Exception = error
    for plainer in _plainer(screen, f"-# {_PANEL_BLOCKED if is_blocked(failure) else _PANEL_REFUSED}"):
        if not (may_be_about_size(failure) or is_about_content(failure)):
            break
        log.warning("Discord refused a panel: %r", failure)
        try:
            return await delivery.send(plainer)
        except DISCORD_FAILURES as error:
            failure = error
    raise failure


def _plainer(screen: Screen, note: str) -> Iterator[Screen]:
    yield replace(screen, text=f"{screen.text}\n{note}", card=None)
    yield Screen(note, rows=screen.rows)
