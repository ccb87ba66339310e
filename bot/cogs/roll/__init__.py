"""The free roller in Discord."""

from bot.cogs.roll.commands import RollCog
from bot.cogs.roll.presses import routes
from bot.cogs.roll.rule_book import RULE_BOOK
from bot.ui.feature import Feature

FEATURE = Feature([RollCog], [routes], rule_book=RULE_BOOK)
