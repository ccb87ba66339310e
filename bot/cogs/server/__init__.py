"""`/server`: where a server's games go, who may start one and in which language."""

from bot.cogs.server.commands import ServerCommand, routes
from bot.ui.feature import Feature

FEATURE = Feature([ServerCommand], [routes])
