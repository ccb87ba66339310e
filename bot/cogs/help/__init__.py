"""Help and the rules."""

from bot.cogs.help.commands import HelpCommands, routes
from bot.ui.feature import Feature

FEATURE = Feature([HelpCommands], [routes])
