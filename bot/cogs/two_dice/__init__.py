"""Two Dice in Discord."""

from bot.cogs.two_dice.actions import handlers as actions
from bot.cogs.two_dice.actions import inspire_button, odds, rulings
from bot.cogs.two_dice.backstage import handlers as backstage
from bot.cogs.two_dice.backstage import notes
from bot.cogs.two_dice.calls import handlers as calls
from bot.cogs.two_dice.characters import creating, players
from bot.cogs.two_dice.characters import handlers as characters
from bot.cogs.two_dice.commands import Adventures
from bot.cogs.two_dice.harm import handlers as harm
from bot.cogs.two_dice.harm import healing
from bot.cogs.two_dice.journal import handlers as journal
from bot.cogs.two_dice.panel import menu, tools
from bot.cogs.two_dice.presenter import TwoDicePresenter
from bot.cogs.two_dice.replies import AdventureReplies
from bot.cogs.two_dice.rounds import forms
from bot.cogs.two_dice.rounds import handlers as rounds
from bot.cogs.two_dice.rule_book import RULE_BOOK
from bot.ui.feature import Feature

_ROUTED = (
    actions,
    backstage,
    calls,
    characters,
    creating,
    forms,
    harm,
    healing,
    inspire_button,
    journal,
    menu,
    notes,
    odds,
    players,
    rounds,
    rulings,
    tools,
)

FEATURE = Feature(
    [Adventures], [module.routes for module in _ROUTED], TwoDicePresenter(), RULE_BOOK, AdventureReplies()
)
