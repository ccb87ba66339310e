"""The adventure as a book."""

from collections.abc import Sequence

from bot.cogs.two_dice.keepsake.teller import AdventureTeller
from bot.engine.events import Entry
from bot.engine.table import Table
from bot.games.two_dice.state import Adventure
from bot.ui.keepsake.typesetting import one_page

__all__ = ["AdventureTeller", "keepsake"]


def keepsake(table: Table[Adventure], entries: Sequence[Entry]) -> str:
    return one_page(AdventureTeller, table, entries)
