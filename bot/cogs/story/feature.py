"""The story's commands and handlers, as the bot takes them."""

from bot.cogs.story import keepsake, portraits, recap
from bot.cogs.story.commands import StoryCommands
from bot.cogs.story.consent import answering, taking_over
from bot.cogs.story.editing import claims, listing, passages, rewording
from bot.cogs.story.gathering.keeping_up import KeepingUp
from bot.cogs.story.gathering.posting import Posting
from bot.cogs.story.pictures import choosing, gallery
from bot.cogs.story.proofreading import handlers as proofreading
from bot.cogs.story.say import saying
from bot.cogs.story.threads import screen as threads
from bot.cogs.story.threads.following import SideThreads
from bot.cogs.story.titling import chapters, forms, overview
from bot.ui.feature import Feature

FEATURE = Feature(
    cogs=[StoryCommands, KeepingUp, Posting, SideThreads],
    routes=[
        module.routes
        for module in (
            answering,
            chapters,
            choosing,
            claims,
            forms,
            gallery,
            keepsake,
            listing,
            overview,
            passages,
            portraits,
            proofreading,
            recap,
            rewording,
            saying,
            taking_over,
            threads,
        )
    ],
)
