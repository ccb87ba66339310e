"""Forms for the parts of the sheet that play, rather than a form, first filled in."""

from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.setup.forms import AS_PROPOSED, rating_pick, setting_box
from bot.cogs.breaking_the_ice.sheet.view import PHRASES_A_BOX, redraw_and_publish
from bot.engine.moves import SetRating
from bot.engine.play.effect import seated
from bot.engine.play.unagreed import reopening
from bot.engine.table import Actor, Table
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.editing import corrected
from bot.games.breaking_the_ice.sheet import Player
from bot.games.breaking_the_ice.stages import Game, Names, Opening
from bot.games.protocol import Rating
from bot.language import tr
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.forms import Answers, Box, Form
from bot.ui.message.text import clip

routes = Routes()


@routes.form("date.story", after_ending=True)
def story(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    table.state.from_stage(Names)
    sheet = table.state.sheet
    boxes = [Box("genre", tr("Genre"), sheet.genre)]
    if sheet.setting:
        boxes.append(setting_box(sheet.setting))
    return Form(
        tr("The story"),
        boxes,
        lambda a: moves.Retell(a.edited("genre"), a.edited("setting")),
        then=redraw_and_publish,
    )


@routes.form("date.rating")
def rating(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    proposed = Couple(table).proposed(SetRating)
    pick = rating_pick(actor, proposed.rating if proposed else table.body.rating)
    return Form(
        tr("Propose a Rating"),
        [pick],
        lambda a: SetRating(Rating(a["rating"])),
        of_table=True,
        then=redraw_and_publish,
    )


@routes.form("date.reword", after_ending=True)
def reword_web(table: Table[Game], actor: Actor, who: Player) -> Form:
    seated(table, actor)
    table.state.from_stage(Names)
    character = table.state.sheet.characters[who]
    held = "\n".join(word.text for word in character.web)
    box = Box(
        "words",
        tr("The words"),
        held,
        tr("One a line. Each keeps its place in the web."),
        limit=limits.FORM_TEXT,
        long=True,
    )

    def move(answers: Answers) -> moves.RewordWeb:
        return moves.RewordWeb(
            who, answers.lines("words") if answers.changed("words") else tuple(held.splitlines())
        )

    title = tr("{character}'s web", character=clip(Couple(table).character(who), 36))
    return Form(title, [box], move, then=redraw_and_publish)


@routes.form("date.levels")
def levels(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    table.state.from_stage(Opening)
    sheet = table.state.sheet
    shown = corrected(sheet, Couple(table).proposed(moves.Correct) or moves.Correct())
    hint = tr("Takes you both, between Turns.")
    boxes = [
        Box("permanent", tr("Permanent levels"), str(shown.permanent), hint, limit=3),
        Box("temporary", tr("Temporary levels"), str(shown.temporary), limit=3),
    ]

    def move(answers: Answers) -> moves.Correct:
        def new(key: str) -> int | None:
            number = answers.number(key) if answers.changed(key) else getattr(shown, key)
            return None if number == getattr(sheet, key) else number

        permanent, temporary = new("permanent"), new("temporary")
        return moves.Correct(permanent, temporary)

    return Form(tr("Correct Attraction"), boxes, move, then=redraw_and_publish)


@routes.form("date.compatibilities", after_ending=True)
def compatibilities(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    table.state.from_stage(Opening)
    on_sheet, tries = table.state.sheet.compatibilities, reopening(table, actor.user_id, moves.Correct)
    names = next((each.compatibilities for each in tries if each.compatibilities is not None), on_sheet)
    parts = {"names": names[:PHRASES_A_BOX], "more": names[PHRASES_A_BOX:]}
    hint = tr("One a line. Adding or removing one: takes you both, between turns.")
    if names != on_sheet:
        hint = AS_PROPOSED()
    elif table.ended:
        hint = tr("One a line. They can be reworded, but none added or removed.")
    boxes = [
        Box(
            key,
            tr("Compatibilities"),
            "\n".join(part),
            hint,
            limit=limits.FORM_TEXT,
            required=False,
            long=True,
        )
        for key, part in parts.items()
        if part or key == "names"
    ]

    def move(answers: Answers) -> moves.Correct:
        now = (answers.lines(key) if answers.changed(key) else part for key, part in parts.items())
        return moves.Correct(compatibilities=tuple(name for part in now for name in part))

    return Form(tr("Compatibilities"), boxes, move, then=redraw_and_publish)
