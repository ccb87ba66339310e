"""The romance as a book. Lines and Veils stay out of it, since it is made to be shown."""

from collections.abc import Sequence

from bot.cogs.breaking_the_ice.keepsake.teller import RomanceTeller
from bot.engine.events import Entry
from bot.engine.table import Table
from bot.games.breaking_the_ice.stages import Game
from bot.ui.keepsake.typesetting import one_page

__all__ = ["RomanceTeller", "keepsake"]


def keepsake(table: Table[Game], entries: Sequence[Entry]) -> str:
    return one_page(RomanceTeller, table, entries)
