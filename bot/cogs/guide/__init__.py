"""Help and the rules."""

from bot.cogs.guide.commands import GuideCog, routes
from bot.ui.feature import Feature

FEATURE = Feature([GuideCog], [routes])
