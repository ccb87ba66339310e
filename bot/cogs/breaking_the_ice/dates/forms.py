"""The forms between Turns, between Dates and at the ending."""

from dataclasses import replace
from typing import Literal

from bot.cogs.breaking_the_ice.dates.questions import wording
from bot.cogs.breaking_the_ice.sheet.view import redraw_and_publish
from bot.cogs.breaking_the_ice.turn.forms import category_pick
from bot.engine.play.effect import in_play, seated
from bot.engine.table import Actor, Table
from bot.games.breaking_the_ice import moves, unmoved
from bot.games.breaking_the_ice.events import Question
from bot.games.breaking_the_ice.sheet import PLAYERS, Category, Trait, other
from bot.games.breaking_the_ice.stages import Ending, Game, Saves
from bot.games.protocol import Seat
from bot.games.text import PROSE_LIMIT
from bot.language import tr, trc
from bot.ui.incoming.routes import Routes
from bot.ui.message.forms import Answers, Box, Form, Pick
from bot.ui.message.screen import Option
from bot.ui.message.text import as_label

routes = Routes()


@routes.form("date.unmoved", after_ending=True)
def how_it_leaves_them(table: Table[Game], actor: Actor, key: unmoved.TurnKey | None = None) -> Form:
    turn = unmoved.may_tell(table.state, seated(table, actor), key)
    hint = tr("Unmoved, or a little further apart. It stays in the channel, and goes in the keepsake.")
    box = Box("unmoved", tr("How does the scene leave them?"), turn.told, hint, limit=PROSE_LIMIT, long=True)
    title = tr("No gain in Date {date}, Turn {turn}", date=turn.date, turn=turn.number)
    form = Form(title, [box], lambda a: moves.TellUnmoved(a["unmoved"], turn.key), args=(turn.key,))
    return _outlasting_undo(table, form)


@routes.form("date.setback")
def setback(table: Table[Game], actor: Actor, date: Literal[1, 2] | None = None) -> Form:
    own, characters = seated(table, actor)[0], table.state.sheet.characters
    date = date or table.state.at(Saves).date
    fields: list[Box | Pick] = [
        _prose_box("narration", tr("What goes wrong?"), hint=tr("Tell it here, or in the chat.")),
        Box(
            "setback",
            tr("The new Trait that it leaves"),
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

    def move(answers: Answers) -> moves.SaveLevel:
        trait = Trait(Category(answers["category"]), answers["setback"])
        return moves.SaveLevel(answers.number("who"), trait, answers["narration"], date)

    return _outlasting_undo(table, Form(tr("A setback"), fields, move, args=(date,)))


@routes.form("date.doubts", after_ending=True)
def doubts(table: Table[Game], actor: Actor) -> Form:
    """New doubts have a box of their own, so that two players who write at once both add theirs."""
    seated(table, actor)
    so_far, hint = table.state.sheet.doubts, tr("The doubts and obstacles at stake on Date 3.")
    boxes = [Box("doubts", tr("What is still unresolved?"), "", hint, "", PROSE_LIMIT, not so_far, long=True)]
    if so_far:
        boxes.insert(0, _prose_box("so_far", tr("Named so far"), so_far))

    def move(answers: Answers) -> moves.Retell:
        kept = answers["so_far"] if answers.changed("so_far") else so_far
        return moves.Retell(doubts="\n".join(dict.fromkeys((kept, answers["doubts"]))).strip())

    return _outlasting_undo(table, Form(tr("Before Date 3"), boxes, move, then=redraw_and_publish))


@routes.form("date.answers", after_ending=True)
def closing_questions(table: Table[Game], actor: Actor) -> Form:
    own, ending, sheet = seated(table, actor), table.state.at(Ending), table.state.sheet
    boxes = [
        _joint_box(table, own[0], "together"),
        *(_prose_box(f"love{who}", wording(sheet, "fell_in_love", who), ending.in_love[who]) for who in own),
        _joint_box(table, own[0], "will_last"),
    ]

    def move(answers: Answers) -> moves.Answer:
        first, second = (answers.edited(f"love{who}") for who in PLAYERS)
        together, will_last = map(answers.edited, ("together", "will_last"))
        return moves.Answer(together, will_last=will_last, in_love=(first, second), by=own[0])

    return _outlasting_undo(table, Form(tr("The ending"), boxes, move))


@routes.form("date.flash", after_ending=True)
def flash_forward(table: Table[Game], actor: Actor) -> Form:
    own = seated(table, actor)[0]
    boxes = [_joint_box(table, own, "flash_forward")]
    form = Form(
        tr("Flash forward"), boxes, lambda a: moves.Answer(flash_forward=a.edited("flash_forward"), by=own)
    )
    return _outlasting_undo(table, form)


def _joint_box(table: Table[Game], seat: Seat, question: Question) -> Box:
    """It holds only the player's own answer, so that theirs cannot replace their partner's."""
    ending = table.state.at(Ending)
    theirs = ending.text(question, None, other(seat)) or ending.text(question, None, None)
    hint = tr("Leave it blank to agree with “{answer}”", answer=as_label(" ".join(theirs.split()), 60))
    label = wording(table.state.sheet, question)
    return _prose_box(question, label, ending.text(question, None, seat), hint if theirs else "")


def _prose_box(key: str, label: str, text: str = "", hint: str = "") -> Box:
    return Box(key, label, text, hint, limit=PROSE_LIMIT, required=False, long=True)


def _outlasting_undo(table: Table[Game], form: Form) -> Form:
    """Its move says what it is about, so the rules can judge it whatever has been undone meanwhile."""
    in_play(table)
    return replace(form, of_table=True)
