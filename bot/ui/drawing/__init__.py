"""Pictures in one look. Dice are pasted from sprites on a `Tray`; larger pictures are drawn on a `Canvas`."""

from bot.ui.drawing.dice import Group, dice_picture
from bot.ui.drawing.die import Die

__all__ = ["Die", "Group", "dice_picture"]
