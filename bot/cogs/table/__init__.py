"""What any table offers, whatever its game."""

from bot.cogs.table import log, play, reminders, safety, seats
from bot.cogs.table.commands import TableCommands
from bot.ui.feature import Feature

FEATURE = Feature(
    cogs=[TableCommands, reminders.Reminders],
    routes=[module.routes for module in (log, play, reminders, safety, seats)],
)
