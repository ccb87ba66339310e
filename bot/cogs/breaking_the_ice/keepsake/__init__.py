"""The romance as a book. Lines and Veils stay out of it, since it is made to be shown."""

from bot.cogs.breaking_the_ice.keepsake.teller import RomanceTeller

__all__ = ["RomanceTeller"]
