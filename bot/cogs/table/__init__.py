"""What any table offers, whatever its game."""

from bot.cogs.table import files, listing, log, play, privacy, reminders, safety, seats
from bot.cogs.table.commands import TableCommands
from bot.cogs.table.retention import Retention
from bot.ui.feature import Feature

FEATURE = Feature(
    cogs=[TableCommands, reminders.Reminders, Retention],
    routes=[module.routes for module in (files, listing, log, play, privacy, reminders, safety, seats)],
)
