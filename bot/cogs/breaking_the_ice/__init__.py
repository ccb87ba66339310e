"""Breaking the Ice in Discord."""

from bot.cogs.breaking_the_ice import inspire_button
from bot.cogs.breaking_the_ice.commands import DateCog
from bot.cogs.breaking_the_ice.dates import forms as date_forms
from bot.cogs.breaking_the_ice.invitation import answering, making
from bot.cogs.breaking_the_ice.presenter import DatePresenter
from bot.cogs.breaking_the_ice.rule_book import RULE_BOOK
from bot.cogs.breaking_the_ice.setup import forms as setup_forms
from bot.cogs.breaking_the_ice.setup import web_forms
from bot.cogs.breaking_the_ice.sheet import forms as edit_forms
from bot.cogs.breaking_the_ice.sheet import view as sheet_view
from bot.cogs.breaking_the_ice.turn import example, odds, rewarding, stopping
from bot.cogs.breaking_the_ice.turn import forms as turn_forms
from bot.ui.feature import Feature

_ROUTED = (
    making,
    answering,
    setup_forms,
    web_forms,
    turn_forms,
    rewarding,
    example,
    stopping,
    date_forms,
    edit_forms,
    sheet_view,
    odds,
    inspire_button,
)

FEATURE = Feature([DateCog], [module.routes for module in _ROUTED], DatePresenter(), RULE_BOOK)
