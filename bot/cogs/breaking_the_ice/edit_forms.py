"""Forms for the parts of the sheet that play, rather than a form, first filled in."""

from bot.cogs.breaking_the_ice.setup_forms import rating_pick
from bot.cogs.breaking_the_ice.sheet_view import PHRASES_A_BOX, redraw_and_publish
from bot.engine.effect import seated
from bot.engine.moves import SetRating
from bot.engine.table import Actor, Table
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.sheet import Player
from bot.games.breaking_the_ice.stages import Game, Names, Opening, Webs
from bot.games.protocol import Rating
from bot.ui import limits
from bot.ui.forms import Answers, Box, Form
from bot.ui.routes import Routes
from bot.ui.text import clip

routes = Routes()

_BOTH = "Takes you both, between Turns."


@routes.form("date.story")
def story(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    table.state.from_stage(Names)
    sheet = table.state.sheet
    boxes = [Box("genre", "Genre", sheet.genre)]
    if table.state.has_reached(Opening):
        boxes.append(Box("setting", "Setting", sheet.setting, long=True))
    return Form(
        "The story",
        boxes,
        lambda a: moves.Retell(a.edited("genre"), a.edited("setting")),
        then=redraw_and_publish,
    )


@routes.form("date.rating")
def rating(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    pick = rating_pick(actor, table.body.rating)
    return Form(
        "Propose a Rating",
        [pick],
        lambda a: SetRating(Rating(a["rating"])),
        of_table=True,
        then=redraw_and_publish,
    )


@routes.form("date.reword")
def reword_web(table: Table[Game], actor: Actor, who: Player) -> Form:
    seated(table, actor)
    table.state.from_stage(Webs)
    character = table.state.sheet.characters[who]
    held = "\n".join(word.text for word in character.web)
    box = Box(
        "words",
        "The words",
        held,
        "One a line. Each keeps its place in the web.",
        limit=limits.FORM_TEXT,
        long=True,
    )

    def move(answers: Answers) -> moves.RewordWeb:
        return moves.RewordWeb(
            who, answers.lines("words") if answers.changed("words") else tuple(held.splitlines())
        )

    return Form(f"{clip(character.name, 36)}'s web", [box], move, then=redraw_and_publish)


@routes.form("date.levels")
def levels(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    table.state.from_stage(Opening)
    sheet = table.state.sheet
    boxes = [
        Box("permanent", "Permanent levels", str(sheet.permanent), _BOTH, limit=3),
        Box("temporary", "Temporary levels", str(sheet.temporary), limit=3),
    ]

    def move(answers: Answers) -> moves.Correct:
        permanent, temporary = (
            answers.number(box.key) if answers.changed(box.key) else None for box in boxes
        )
        return moves.Correct(permanent, temporary)

    return Form("Correct Attraction", boxes, move, then=redraw_and_publish)


@routes.form("date.compatibilities")
def compatibilities(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    table.state.from_stage(Opening)
    names = table.state.sheet.compatibilities
    parts = {"names": names[:PHRASES_A_BOX], "more": names[PHRASES_A_BOX:]}
    hint = f"One a line. Adding or removing one: {_BOTH.lower()}"
    boxes = [
        Box(key, "Compatibilities", "\n".join(part), hint, limit=limits.FORM_TEXT, required=False, long=True)
        for key, part in parts.items()
        if part or key == "names"
    ]

    def move(answers: Answers) -> moves.Correct:
        now = (answers.lines(key) if answers.changed(key) else part for key, part in parts.items())
        return moves.Correct(compatibilities=tuple(name for part in now for name in part))

    return Form("Compatibilities", boxes, move, then=redraw_and_publish)
