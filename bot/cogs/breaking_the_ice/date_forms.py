"""The forms between Dates and at the ending."""

from typing import Any

from bot.cogs.breaking_the_ice import words
from bot.cogs.breaking_the_ice.sheet_view import redraw_and_publish
from bot.cogs.breaking_the_ice.turn_forms import CATEGORY
from bot.engine.effect import seated
from bot.engine.table import Actor, Table
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.sheet import Category, Trait
from bot.games.breaking_the_ice.stages import Ending, Game, Saves
from bot.games.text import PROSE_LIMIT
from bot.ui.forms import Answers, Box, Form, Pick
from bot.ui.routes import Routes
from bot.ui.screen import Option

routes = Routes()


@routes.form("date.setback")
def setback(table: Table[Game], actor: Actor) -> Form:
    own = seated(table, actor)[0]
    stage, characters = table.state.at(Saves), table.state.sheet.characters
    fields: list[Box | Pick] = [
        Box(
            "setback",
            "What went wrong, as a new Trait",
            hint="It stays on the sheet, whatever the die shows.",
            example="Forgot to call back",
        ),
        Pick("who", "It befalls", [Option(c.name, str(who)) for who, c in enumerate(characters)], str(own)),
        CATEGORY,
    ]
    return Form(
        "A setback",
        fields,
        lambda a: moves.SaveLevel(a.number("who"), Trait(Category(a["category"]), a["setback"])),
        step=str(stage.date),
    )


@routes.form("date.doubts")
def doubts(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    box = Box(
        "doubts",
        "What is still unresolved?",
        table.state.sheet.doubts,
        "The doubts and obstacles at stake on Date 3.",
        limit=PROSE_LIMIT,
        long=True,
    )
    return Form(
        "Before Date 3", [box], lambda a: moves.Retell(doubts=a.edited("doubts")), then=redraw_and_publish
    )


@routes.form("date.answers")
def closing_questions(table: Table[Game], actor: Actor) -> Form:
    return _ending(table, actor, "The ending", "together", "fell_in_love", "will_last")


@routes.form("date.flash")
def flash_forward(table: Table[Game], actor: Actor) -> Form:
    return _ending(table, actor, "Flash forward", "flash_forward")


def _ending(table: Table[Game], actor: Actor, title: str, *questions: str) -> Form:
    seated(table, actor)
    stage = table.state.at(Ending)
    boxes = [
        Box(q, words.QUESTIONS[q], getattr(stage, q), limit=PROSE_LIMIT, required=False, long=True)
        for q in questions
    ]

    def move(answers: Answers) -> moves.Answer:
        edited: dict[str, Any] = {question: answers.edited(question) for question in questions}
        return moves.Answer(**edited)

    return Form(title, boxes, move)
