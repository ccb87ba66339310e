"""The adventure in pictures. They show whatever they are given, so pass only what the reader may see."""

from bot.cogs.two_dice.pictures.actions import actions_picture, round_picture
from bot.cogs.two_dice.pictures.character import character_picture

__all__ = ["actions_picture", "character_picture", "round_picture"]
