"""The free roller in Discord."""

from bot.ui.feature import Feature

FEATURE = Feature()
