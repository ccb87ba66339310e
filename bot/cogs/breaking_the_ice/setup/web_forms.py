"""The forms for word webs: a go at a time, or a whole web at once."""

from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.setup.web_text import read_web, web_words, words_in
from bot.cogs.breaking_the_ice.sheet.view import redraw_and_publish
from bot.engine.play.effect import seated
from bot.engine.table import Actor, Table
from bot.games.breaking_the_ice import moves, webs
from bot.games.breaking_the_ice.sheet import PLAYERS, Player
from bot.games.breaking_the_ice.stages import Game, Names
from bot.games.protocol import Refusal, Seat
from bot.games.text import NAME_LIMIT
from bot.language import tr, trc, trn
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.forms import Answers, Box, Form, Note, Pick
from bot.ui.message.screen import Option
from bot.ui.message.text import clip, without_spoilers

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
        fields += [_words_box(table, web, seat, required=len(awaiting) == 1), *_parent_pick(game, web)]
    words_left = sum(webs.words_left(game.sheet, web, seat) for web in PLAYERS)
    return Form(
        tr("Word webs"),
        fields,
        lambda a: moves.AddWords(tuple(_branch(game, a, web) for web in awaiting)),
        step=str(words_left),
    )


def _words_box(table: Table[Game], web: Seat, seat: Seat, *, required: bool) -> Box:
    character, most = table.state.sheet.characters[web], webs.words_this_go(table.state, web, seat)
    latest = character.web[-1].text if character.web else character.colour
    if latest:
        name, latest = clip(Couple(table).character(web), 24), clip(latest, 40)
        label = trn("A word for {character}'s web", "{n} words for {character}'s web", most, character=name)
        if most == 1:
            hint = tr("What does “{word}” bring to mind?", word=latest)
        else:
            hint = tr("Go on from “{word}”. Put commas or new lines between.", word=latest)
    else:
        label = trn("The first word of their web", "The first {n} words of their web", most)
        if most == 1:
            hint = tr("What does their colour bring to mind? You will take turns adding more.")
        else:
            hint = tr("What does their colour bring to mind, and what does that? Put commas between.")
    limit = NAME_LIMIT if most == 1 else most * (NAME_LIMIT + len(" -> "))
    return Box(f"word{web}", label, hint=hint, limit=limit, required=required, long=most > 1)


def _parent_pick(game: Game, web: Seat) -> list[Pick]:
    character = game.sheet.characters[web]
    options = [Option(word.text, str(at)) for at, word in reversed(list(enumerate(character.web)))]
    options.append(Option(character.colour, "colour", tr("The favourite colour")))
    return (
        [Pick(f"from{web}", trc("label over a choice of word", "It hangs from"), options, options[0].value)]
        if character.web
        else []
    )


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
    fields: list[Box | Pick | Note] = [Note(web_words(character)), _paste_box(tr("The words"), required=True)]
    if character.web:
        ways = [Option(tr("Correct the web, or add to it"), "add"), Option(tr("Replace the web"), "replace")]
        hint = tr(
            "New words go on from “{word}”, unless you start from another of the web's words.",
            word=clip(without_spoilers(character.web[-1].text), 20),
        )
        fields.append(Pick("how", tr("What to do with them"), ways, "add", hint))

    def move(answers: Answers) -> moves.SetWeb:
        earlier = () if answers["how"] == "replace" else character.web
        text = answers.values.get("web", "")
        return moves.SetWeb(who, read_web(text, character.colour, seat, earlier, character.name))

    title = tr("{character}'s web", character=clip(Couple(table).character(who), 36))
    # A correction would take out any word that was added while the form was open.
    return Form(title, fields, move, str(len(character.web)), then=redraw_and_publish)


def _paste_box(label: str, *, required: bool) -> Box:
    hint = tr("One a line, or with commas or arrows between. Indent a line to branch from the one above.")
    example = tr("sea -> salt -> chips, or: sea, salt, chips")
    return Box("web", label, "", hint, example, limits.FORM_TEXT, required, long=True)


def first_words_boxes(table: Table[Game], actor: Actor, who: Seat) -> list[Box]:
    """For the form that gives a character a colour: what its writer could add to the webs next."""
    game = table.state
    if game.sheet.characters[who].colour:
        return []
    if webs.is_pasting(game):
        return [_paste_box(tr("Their word web"), required=False)]
    if not webs.words_a_go(game) or who not in table.seats_of(actor.user_id):
        return []
    theirs = [web for web in webs.webs_awaiting(game.sheet, who) if web != who]
    return [_words_box(table, web, who, required=False) for web in (who, *theirs)]


def first_words_move(game: Game, answers: Answers, who: Seat) -> moves.AddWords | moves.SetWeb | None:
    """What was written in `first_words_boxes`."""
    if answers["web"]:
        return moves.SetWeb(
            who, read_web(answers.values["web"], answers["colour"], who, name=answers["name"])
        )
    branches = tuple(_branch(game, answers, web) for web in PLAYERS if answers[f"word{web}"])
    return moves.AddWords(branches) if branches else None
