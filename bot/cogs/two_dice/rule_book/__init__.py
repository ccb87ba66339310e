"""The rules of Two Dice, in our own words."""

from bot.cogs.two_dice.rule_book import additions, basics, encounters
from bot.games.two_dice.rules import RULES
from bot.language import Text
from bot.ui.message.rule_book import RuleBook

RULE_BOOK = RuleBook(
    RULES.name,
    Text("A light adventure game for a Narrator and any number of players. Begin with `/adventure start`."),
    Text(
        "Two Dice is our own name for a ruleset that its designer posted publicly. We know neither its real "
        "title nor who wrote it."
    ),
    0x4F9DA6,
    [*basics.TOPICS, *encounters.TOPICS, *additions.TOPICS],
)
