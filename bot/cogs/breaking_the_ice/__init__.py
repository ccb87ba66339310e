"""Breaking the Ice in Discord."""

from bot.ui.feature import Feature

FEATURE = Feature()
