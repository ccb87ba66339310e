"""The forms between Turns, between Dates and at the ending."""

from bot.cogs.breaking_the_ice.dates.questions import wording
from bot.cogs.breaking_the_ice.sheet.view import redraw_and_publish
from bot.cogs.breaking_the_ice.turn.forms import category_pick
from bot.engine.play.effect import seated
from bot.engine.table import Actor, Table
from bot.games.breaking_the_ice import dates, moves
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.sheet import PLAYERS, Category, Trait, other
from bot.games.breaking_the_ice.stages import BetweenTurns, Ending, Game, Saves
from bot.games.text import PROSE_LIMIT
from bot.language import tr, trc
from bot.ui.incoming.routes import Routes
from bot.ui.message.forms import Answers, Box, Form, Pick
from bot.ui.message.screen import Option

routes = Routes()


@routes.form("date.unmoved")
def unmoved(table: Table[Game], actor: Actor) -> Form:
    game, held = table.state, seated(table, actor)
    teller = other(game.at(BetweenTurns).next_active)
    between = dates.may_tell_unmoved(game, teller if teller in held else held[0])
    hint = tr("Unmoved, or a little further apart. It stays in the channel, and goes in the keepsake.")
    box = Box(
        "unmoved", tr("How does the scene leave them?"), between.unmoved, hint, limit=PROSE_LIMIT, long=True
    )
    step = RULES.step(game, moves.TellUnmoved())
    return Form(tr("No gain this time"), [box], lambda a: moves.TellUnmoved(a["unmoved"]), step)


@routes.form("date.setback")
def setback(table: Table[Game], actor: Actor) -> Form:
    own = seated(table, actor)[0]
    stage, characters = table.state.at(Saves), table.state.sheet.characters
    fields: list[Box | Pick] = [
        Box(
            "setback",
            tr("What went wrong, as a new Trait"),
            hint=tr("It stays on the sheet, whatever the die shows."),
            example=tr("Forgot to call back"),
        ),
        Pick(
            "who",
            trc("label over a choice of character", "It befalls"),
            [Option(c.name, str(who)) for who, c in enumerate(characters)],
            str(own),
        ),
        category_pick(),
    ]
    return Form(
        tr("A setback"),
        fields,
        lambda a: moves.SaveLevel(a.number("who"), Trait(Category(a["category"]), a["setback"])),
        step=str(stage.date),
    )


@routes.form("date.doubts", after_ending=True)
def doubts(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    box = Box(
        "doubts",
        tr("What is still unresolved?"),
        table.state.sheet.doubts,
        tr("The doubts and obstacles at stake on Date 3."),
        limit=PROSE_LIMIT,
        long=True,
    )
    return Form(
        tr("Before Date 3"), [box], lambda a: moves.Retell(doubts=a.edited("doubts")), then=redraw_and_publish
    )


@routes.form("date.answers")
def closing_questions(table: Table[Game], actor: Actor) -> Form:
    own, ending, sheet = seated(table, actor), table.state.at(Ending), table.state.sheet
    boxes = [
        _answer_box("together", wording(sheet, "together"), ending.together),
        *(_answer_box(f"love{who}", wording(sheet, "fell_in_love", who), ending.in_love[who]) for who in own),
        _answer_box("will_last", wording(sheet, "will_last"), ending.will_last),
    ]
    if ending.fell_in_love:
        boxes.insert(1, _answer_box("fell_in_love", wording(sheet, "fell_in_love"), ending.fell_in_love))

    def move(answers: Answers) -> moves.Answer:
        first, second = (answers.edited(f"love{who}") if who in own else None for who in PLAYERS)
        together, both, will_last = map(answers.edited, ("together", "fell_in_love", "will_last"))
        return moves.Answer(together, both, will_last, in_love=(first, second))

    return Form(tr("The ending"), boxes, move)


@routes.form("date.flash")
def flash_forward(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    question, ending = wording(table.state.sheet, "flash_forward"), table.state.at(Ending)
    box = _answer_box("flash_forward", question, ending.flash_forward)
    return Form(tr("Flash forward"), [box], lambda a: moves.Answer(flash_forward=a.edited("flash_forward")))


def _answer_box(key: str, question: str, answer: str) -> Box:
    return Box(key, question, answer, limit=PROSE_LIMIT, required=False, long=True)
