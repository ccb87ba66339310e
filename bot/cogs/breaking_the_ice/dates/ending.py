"""The panel at the ending, and once the game has closed."""

from collections.abc import Sequence
from itertools import starmap

from bot.cogs.breaking_the_ice import pictures
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, attraction, excerpt
from bot.cogs.breaking_the_ice.dates import questions
from bot.cogs.breaking_the_ice.dates.panels import plain_panel
from bot.cogs.breaking_the_ice.words import CREDIT
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.stages import Ending
from bot.games.protocol import Seat
from bot.language import tr, trc
from bot.ui.message.screen import PRIMARY, SECONDARY, Card, Field
from bot.ui.message.text import bold, labelled, plain
from bot.ui.panel.presenter import Panel

_START_SHOWN = 70


def ending(couple: Couple) -> Panel:
    stage = couple.game.at(Ending)
    answer_style, close_style = (SECONDARY, PRIMARY) if stage.answered else (PRIMARY, SECONDARY)
    buttons = [
        couple.button(trc("button", "Answer"), "answers", style=answer_style),
        couple.button(tr("Flash forward"), "flash"),
        couple.move_button(tr("Close the story"), moves.Close(), close_style, emoji="📖"),
    ]
    asked, body = questions.asked(couple.sheet, stage), _what_lasted(couple)
    if questions.answers(couple.sheet, stage):
        return plain_panel(couple, tr("The ending"), body, buttons, _fields(couple, asked))
    advice = tr("No score decides this, and “never” is an answer too.")
    body = "\n".join([body, "", *(bold(question) for question, _ in asked), advice])
    return plain_panel(couple, tr("The ending"), body, buttons, picture=pictures.arc_picture(couple.sheet))


def closed(couple: Couple) -> Panel:
    if not isinstance(stage := couple.game.stage, Ending):
        body = tr("Their story stops here. What you told is kept.")
        return Panel(tr("This game has ended."), Card(couple.title, body, footer=CREDIT(), colour=ROSE))
    fields = _fields(couple, questions.answers(couple.sheet, stage))
    return Panel(tr("The end."), Card(couple.title, _what_lasted(couple), fields, CREDIT(), ROSE))


def _what_lasted(couple: Couple) -> str:
    shared = couple.sheet.compatibilities
    names = " · ".join(excerpt(name, max(600 // len(shared), 24)) for name in shared)
    return "🌹 " + attraction(couple.sheet) + (f"\n💞 {names}" if shared else "")


def _fields(couple: Couple, asked: Sequence[tuple[str, questions.Said]]) -> list[Field]:
    def line(by: Seat | None, answer: str) -> str:
        shown = excerpt(answer, _START_SHOWN if questions.is_long(answer) else questions.ON_PANEL)
        return shown if by is None else labelled(excerpt(couple.player(by), 24), shown)

    return [Field(plain(question), "\n".join(starmap(line, said)) or "…") for question, said in asked]
