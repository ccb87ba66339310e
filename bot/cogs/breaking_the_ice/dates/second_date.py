"""The panel between a setback and Date 2, which lets the setback be told before the next chapter opens."""

from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.dates.panels import plain_panel
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.stages import BeforeSecondDate
from bot.language import tr
from bot.ui.message.screen import PRIMARY
from bot.ui.panel.presenter import Panel


def before_second_date(couple: Couple) -> Panel:
    begin = tr("Begin Date 2")
    body = tr(
        "What you post now stays with Date 1. “{button}” rolls Attraction for {character}'s scene.",
        button=begin,
        character=couple.turn_names(couple.game.at(BeforeSecondDate).next_active).character,
    )
    buttons = [couple.move_button(begin, moves.NextTurn(roll=True), PRIMARY, emoji="🌹")]
    later = couple.move_button(tr("Begin Date 2, without rolling"), moves.NextTurn())
    return plain_panel(couple, tr("Before Date 2"), body, buttons, more=[later])
