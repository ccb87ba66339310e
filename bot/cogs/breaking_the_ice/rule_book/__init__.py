"""The rules of Breaking the Ice, in our own words."""

from bot.cogs.breaking_the_ice import house_rules
from bot.cogs.breaking_the_ice.rule_book import beginning, turns, whole_game
from bot.games.breaking_the_ice.house_rules import HouseRules
from bot.games.breaking_the_ice.rules import RULES
from bot.language import Text
from bot.ui.message.rule_book import RuleBook

RULE_BOOK = RuleBook(
    RULES.name,
    Text(
        "Two players tell the story of three Dates, and find out whether it is love. Begin with `/date "
        "start`."
    ),
    Text(
        "Breaking the Ice is by Emily Care Boss (Black & Green Games, 2005). This bot is unofficial: for the "
        "game as she wrote it, get the book."
    ),
    0xE0789A,
    [*beginning.TOPICS, *turns.TOPICS, *whole_game.TOPICS],
    usual=house_rules.values(HouseRules()),
)
