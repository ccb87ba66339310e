"""The log, page by page, its index, and each player's dice against chance."""

from bot.cogs.table.log.screens import routes, show

__all__ = ["routes", "show"]
