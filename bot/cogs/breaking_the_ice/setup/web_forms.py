"""The forms for word webs: a go at a time, or a whole web at once."""

from bot.cogs.breaking_the_ice import words
from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.setup.panels import web_words
from bot.cogs.breaking_the_ice.setup.web_text import read_web, words_in
from bot.cogs.breaking_the_ice.sheet.view import redraw_and_publish
from bot.engine.play.effect import seated
from bot.engine.table import Actor, Table
from bot.games.breaking_the_ice import moves, setup, webs
from bot.games.breaking_the_ice.sheet import PLAYERS, Player
from bot.games.breaking_the_ice.stages import Game, Names, Webs
from bot.games.protocol import Refusal, Seat
from bot.games.text import NAME_LIMIT
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.forms import Answers, Box, Form, Note, Pick
from bot.ui.message.screen import Option
from bot.ui.message.text import clip

routes = Routes()


@routes.form("date.words")
def add_words(table: Table[Game], actor: Actor, seat: Player) -> Form:
    game, held = table.state, seated(table, actor)
    webs.check_growing(game)
    awaiting = webs.webs_awaiting(game.sheet, seat)
    if seat not in held or not awaiting:
        raise Refusal(
            "That is your partner's go. Your own button is on the panel whenever a web waits for you."
        )
    shown = [game.sheet.characters[web] for web in awaiting]
    fields: list[Box | Pick | Note] = [Note("\n\n".join(web_words(character) for character in shown))]
    for web in awaiting:
        fields += [_go(table, web, seat, required=len(awaiting) == 1), *_parent(game, web)]
    mine = sum(webs.words_left(game.sheet, web, seat) for web in PLAYERS)
    return Form(
        "Word webs",
        fields,
        lambda a: moves.AddWords(tuple(_branch(game, a, web) for web in awaiting)),
        step=str(mine),
    )


def _go(table: Table[Game], web: Seat, seat: Seat, *, required: bool) -> Box:
    character, most = table.state.sheet.characters[web], webs.words_this_go(table.state, web, seat)
    latest = character.web[-1].text if character.web else character.colour
    if latest:
        label = words.GO[most > 1].format(most=most, name=clip(Couple(table).character(web), 24))
        hint = words.GO_HINT[most > 1].format(latest=clip(latest, 40))
    else:
        label, hint = words.FIRST_GO[most > 1].format(most=most), words.FIRST_GO_HINT[most > 1]
    limit = NAME_LIMIT if most == 1 else most * (NAME_LIMIT + len(" -> "))
    return Box(f"word{web}", label, hint=hint, limit=limit, required=required, long=most > 1)


def _parent(game: Game, web: Seat) -> list[Pick]:
    character = game.sheet.characters[web]
    options = [Option(word.text, str(at)) for at, word in reversed(list(enumerate(character.web)))]
    options.append(Option(character.colour, "colour", "The favourite colour"))
    return [Pick(f"from{web}", "It hangs from", options, options[0].value)] if character.web else []


def _branch(game: Game, answers: Answers, web: Seat) -> moves.Branch:
    key, box = f"from{web}", f"word{web}"
    # At a word a go, a phrase may have a comma in it.
    added = words_in(answers[box]) if webs.words_a_go(game) > 1 else answers.lines(box)
    if answers[key] == "colour":
        return moves.Branch(web, added, "colour")
    return moves.Branch(web, added, answers.number(key) if answers[key] else "latest")


@routes.form("date.web")
def whole_web(table: Table[Game], actor: Actor, who: Player) -> Form:
    seat, game = seated(table, actor)[0], table.state
    game.from_stage(Names)
    character = game.sheet.characters[who]
    fields: list[Box | Pick | Note] = [Note(web_words(character)), _pasted("The words", required=True)]
    if character.web:
        ways = [
            Option("Add to the web", "add", "Start a line with one of its words to branch from there."),
            Option("Replace the web", "replace"),
        ]
        awaited = isinstance(game.stage, Webs) and who in setup.unfinished(game)
        fields.append(Pick("how", "What to do with them", ways, "replace" if awaited else "add"))

    def move(answers: Answers) -> moves.SetWeb:
        earlier = () if answers["how"] == "replace" else character.web
        return moves.SetWeb(who, read_web(answers.values.get("web", ""), character.colour, seat, earlier))

    return Form(f"{clip(Couple(table).character(who), 36)}'s web", fields, move, then=redraw_and_publish)


def _pasted(label: str, *, required: bool) -> Box:
    return Box("web", label, "", words.PASTE_HINT, words.PASTE_EXAMPLE, limits.FORM_TEXT, required, long=True)


def opening_boxes(table: Table[Game], actor: Actor, who: Seat) -> list[Box]:
    """For the form that gives a character a colour: what its writer could add to the webs next."""
    game = table.state
    if game.sheet.characters[who].colour:
        return []
    if webs.is_pasting(game):
        return [_pasted("Their word web", required=False)]
    if not webs.words_a_go(game) or who not in table.seats_of(actor.user_id):
        return []
    theirs = [web for web in webs.webs_awaiting(game.sheet, who) if web != who]
    return [_go(table, web, who, required=False) for web in (who, *theirs)]


def opening_move(game: Game, answers: Answers, who: Seat) -> moves.AddWords | moves.SetWeb | None:
    """What was written in `opening_boxes`."""
    if answers["web"]:
        return moves.SetWeb(who, read_web(answers.values["web"], answers["colour"], who))
    branches = tuple(_branch(game, answers, web) for web in PLAYERS if answers[f"word{web}"])
    return moves.AddWords(branches) if branches else None
