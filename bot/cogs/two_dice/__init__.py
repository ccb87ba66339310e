"""Two Dice in Discord."""

from bot.cogs.two_dice import actions, characters, harm, ideas, rulings, scenes, showing
from bot.cogs.two_dice.commands import Adventures, Characters
from bot.cogs.two_dice.odds import Odds
from bot.cogs.two_dice.odds import routes as odds_routes
from bot.cogs.two_dice.presenter import TwoDicePresenter
from bot.ui.feature import Feature

FEATURE = Feature(
    cogs=[Adventures, Characters, Odds],
    routes=[odds_routes, *(m.routes for m in (actions, characters, harm, ideas, rulings, scenes, showing))],
    presenter=TwoDicePresenter(),
)
