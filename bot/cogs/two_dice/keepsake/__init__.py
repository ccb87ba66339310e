"""The adventure as a book."""

from bot.cogs.two_dice.keepsake.teller import AdventureTeller

__all__ = ["AdventureTeller"]
