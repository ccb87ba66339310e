"""Help and the rules."""

from bot.ui.feature import Feature

FEATURE = Feature()
