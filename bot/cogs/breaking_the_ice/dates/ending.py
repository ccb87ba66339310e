"""The panel at the ending, and once the game has closed."""

from collections.abc import Sequence
from dataclasses import replace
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
from bot.ui.message.screen import PRIMARY, SECONDARY, Button, Card, Field
from bot.ui.message.text import labelled, plain
from bot.ui.panel.presenter import Panel

_START_SHOWN = 70
_BRIEF_ANSWERS = 120
"""Characters in all. Longer answers have the panel to themselves, so that it fits a phone."""


def ending(couple: Couple) -> Panel:
    stage = couple.game.at(Ending)
    buttons, more = _buttons(couple, stage)
    title, body, fields, picture = attraction(couple.sheet), _shared(couple, 192), [], None
    if questions.answers(couple.sheet, stage):
        fields = _fields(couple, questions.asked(couple.sheet, stage))
        if sum(len(field.value) for field in fields) > _BRIEF_ANSWERS:
            title = body = ""
    else:
        asking = tr(
            "Do they stay together? When did each fall in love? Will it last? "
            "No score decides, and “never” is an answer too."
        )
        body, picture = f"{body}\n{asking}".strip(), pictures.arc_picture(couple.sheet)
    panel = plain_panel(couple, tr("The ending"), body, buttons, fields, picture, more)
    card = replace(panel.card, title=title)
    return replace(panel, card=card, rows=[buttons] if buttons else [])


def _buttons(couple: Couple, stage: Ending) -> tuple[list[Button], list[Button]]:
    """Those in view, and those that give up their room for the menu."""
    answer = couple.button(trc("button", "Answer"), "answers", style=SECONDARY if stage.answered else PRIMARY)
    flash = couple.button(tr("Flash forward"), "flash")
    close = couple.move_button(tr("Close the story"), moves.Close(), PRIMARY, emoji="📖")
    if not stage.answered:
        return [answer, flash], [close]
    return ([], [answer, flash]) if couple.proposed(moves.Close) else ([answer, flash, close], [])


def closed(couple: Couple) -> Panel:
    if not isinstance(stage := couple.game.stage, Ending):
        body = tr("Their story stops here. What you told is kept.")
        return Panel(tr("This game has ended."), Card(couple.title, body, footer=CREDIT(), colour=ROSE))
    body = f"🌹 {attraction(couple.sheet)}\n{_shared(couple, 600)}".strip()
    fields = _fields(couple, questions.answers(couple.sheet, stage))
    return Panel(tr("The end."), Card(couple.title, body, fields, CREDIT(), ROSE))


def _shared(couple: Couple, room: int) -> str:
    names = couple.sheet.compatibilities
    return "💞 " + " · ".join(excerpt(name, max(room // len(names), 24)) for name in names) if names else ""


def _fields(couple: Couple, asked: Sequence[tuple[str, questions.Said]]) -> list[Field]:
    def line(by: Seat | None, answer: str) -> str:
        shown = excerpt(answer, _START_SHOWN if questions.is_long(answer) else questions.ON_PANEL)
        return shown if by is None else labelled(excerpt(couple.player(by), 24), shown)

    return [Field(plain(question), "\n".join(starmap(line, said)) or "…") for question, said in asked]
