"""The panel at the ending, and once the game has closed."""

from bot.cogs.breaking_the_ice import pictures
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, excerpt, summary
from bot.cogs.breaking_the_ice.dates import questions
from bot.cogs.breaking_the_ice.dates.panels import plain_panel
from bot.cogs.breaking_the_ice.words import CREDIT
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.stages import Ending
from bot.language import tr, trc
from bot.ui.message.screen import PRIMARY, SECONDARY, Card, Field
from bot.ui.message.text import plain
from bot.ui.panel.presenter import Panel


def ending(couple: Couple) -> Panel:
    stage = couple.game.at(Ending)
    body = tr(
        "No score decides this. You know them now: answer as you feel it, and “never” is an answer too."
    )
    fields = [_what_lasted(couple)]
    asked = questions.asked(couple.sheet, stage)
    fields += [
        Field(plain(question), excerpt(answer, 1000 // len(asked)) or "…") for question, answer in asked
    ]
    answer_style, close_style = (SECONDARY, PRIMARY) if stage.answered else (PRIMARY, SECONDARY)
    buttons = [
        couple.button(trc("button", "Answer"), "answers", style=answer_style),
        couple.button(tr("Flash forward"), "flash"),
        couple.move_button(tr("Close the story"), moves.Close(), close_style, emoji="📖"),
    ]
    return plain_panel(couple, tr("The ending"), body, buttons, fields, pictures.arc_picture(couple.sheet))


def closed(couple: Couple) -> Panel:
    if not isinstance(couple.game.stage, Ending):
        body = tr("Their story stops here. What you told is kept.")
        return Panel(tr("This game has ended."), Card(couple.title, body, footer=CREDIT(), colour=ROSE))
    body = tr("That is their story. Thank you for telling it.")
    card = Card(
        couple.title, body, [_what_lasted(couple)], CREDIT(), ROSE, pictures.sheet_picture(couple.sheet)
    )
    return Panel(tr("The end. {summary}.", summary=summary(couple.sheet)), card)


def _what_lasted(couple: Couple) -> Field:
    sheet = couple.sheet
    arc = "\n".join(
        tr("Date {date}: reached {reached}, kept {kept}", date=date, reached=levels.reached, kept=levels.kept)
        for date, levels in enumerate(sheet.arc, 1)
    )
    each = max(600 // max(len(sheet.compatibilities), 1), 24)
    shared = "".join(f"\n💞 {excerpt(name, each)}" for name in sheet.compatibilities)
    return Field(summary(sheet), arc + shared)
