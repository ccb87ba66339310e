"""Screens that can be opened from the reply that holds a book, and the way from them to a new one."""

from typing import Any

from bot.engine.table import Table
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Screen


async def show_beside_the_book(call: Call, screen: Screen) -> None:
    """In place of what was pressed, unless that would take away a book's files."""
    files = call.interaction.message.attachments if call.interaction.message else ()
    holds_a_book = any(each.filename.endswith((".html", ".epub", ".pdf")) for each in files)
    await (call.reply.private if holds_a_book else call.reply.view)(screen)


def book_again(table: Table[Any]) -> Button:
    return Button(tr("Make the book again"), to("table.download", None, table.id, "keepsake"))
