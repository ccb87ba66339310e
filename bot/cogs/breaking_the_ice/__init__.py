"""Breaking the Ice in Discord."""

from bot.cogs.breaking_the_ice import (
    date_forms,
    edit_forms,
    inspire,
    invitation,
    odds_view,
    setup_forms,
    sheet_view,
    turn_forms,
)
from bot.cogs.breaking_the_ice.commands import DateCog
from bot.cogs.breaking_the_ice.presenter import DatePresenter
from bot.ui.feature import Feature

_ROUTED = (invitation, setup_forms, turn_forms, date_forms, edit_forms, sheet_view, odds_view, inspire)

FEATURE = Feature([DateCog], [module.routes for module in _ROUTED], DatePresenter())
