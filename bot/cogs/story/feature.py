"""The story's commands and handlers, as the bot takes them."""

from bot.cogs.story import answering, keepsake, portraits, recap, say, taking_over
from bot.cogs.story.commands import StoryCommands
from bot.cogs.story.editing import claims, listing, passages
from bot.cogs.story.keeping_up import KeepingUp
from bot.ui.feature import Feature

FEATURE = Feature(
    cogs=[StoryCommands, KeepingUp],
    routes=[
        module.routes
        for module in (answering, claims, keepsake, listing, passages, portraits, recap, say, taking_over)
    ],
)
