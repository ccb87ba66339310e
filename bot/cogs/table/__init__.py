"""What any table offers, whatever its game."""

from bot.ui.feature import Feature

FEATURE = Feature()
