"""The story's commands and handlers, as the bot takes them."""

from bot.cogs.story import keepsake, portraits, recap, say, status
from bot.cogs.story.commands import StoryCommands
from bot.cogs.story.editing import claims, passages
from bot.ui.feature import Feature

FEATURE = Feature(
    cogs=[StoryCommands],
    routes=[module.routes for module in (claims, keepsake, passages, portraits, recap, say, status)],
)
