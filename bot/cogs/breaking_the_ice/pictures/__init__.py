"""The romance in pictures. Each function takes some of the game's state and gives a `Picture`."""

from bot.cogs.breaking_the_ice.pictures.arc import arc_picture
from bot.cogs.breaking_the_ice.pictures.dice import levels_picture, turn_picture, turn_picture_height
from bot.cogs.breaking_the_ice.pictures.sheet import sheet_picture
from bot.cogs.breaking_the_ice.pictures.web import webs_picture

__all__ = [
    "arc_picture",
    "levels_picture",
    "sheet_picture",
    "turn_picture",
    "turn_picture_height",
    "webs_picture",
]
