"""The forms of setting up. Those for a character serve again to edit them later."""

from bot.cogs.breaking_the_ice import words
from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.setup_panels import trait_lines, web_words
from bot.cogs.breaking_the_ice.sheet_view import PHRASES_A_BOX, redraw_and_publish
from bot.engine.effect import seated
from bot.engine.table import Actor, Table
from bot.games.breaking_the_ice import moves, webs
from bot.games.breaking_the_ice.sheet import Category, Player, Trait
from bot.games.breaking_the_ice.stages import Conflicts, Game, Names, Setting, Tone, Traits, Webs
from bot.games.protocol import Rating, Refusal
from bot.games.text import NAME_LIMIT
from bot.ui import limits
from bot.ui.forms import Answers, Box, Form, Note, Pick
from bot.ui.routes import Routes
from bot.ui.screen import Option
from bot.ui.text import clip

routes = Routes()


def rating_pick(actor: Actor, rating: Rating | None) -> Pick:
    offered = [r for r in Rating if actor.age_restricted or not r.adult]
    hint = "How openly intimacy is shown." + (
        "" if actor.age_restricted else " R and NC-17 need an age-restricted channel."
    )
    return Pick(
        "rating", "Rating", [Option(r, r, words.RATINGS[r]) for r in offered], rating or Rating.PG, hint
    )


@routes.form("date.tone")
def tone(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    table.state.at(Tone)
    genre = Box("genre", "Genre", hint="The story's tone.", example="Romantic comedy, period drama, noir…")
    return Form(
        "Genre and Rating",
        [genre, rating_pick(actor, None)],
        lambda a: moves.SetTone(a["genre"], Rating(a["rating"])),
    )


@routes.form("date.describe")
def describe(table: Table[Game], actor: Actor, who: Player) -> Form:
    seated(table, actor)
    table.state.from_stage(Names)
    character = table.state.sheet.characters[who]
    fields = [
        Box("name", "Name", character.name, limit=NAME_LIMIT),
        Box(
            "colour",
            "Favourite colour",
            character.colour,
            example="Sea green, the blue of 5 a.m.…",
            limit=NAME_LIMIT,
        ),
        Box(
            "switch",
            "Switch",
            character.switch,
            "A way you two differ, with this character on the other's side.",
            "Grew up in the city",
            required=False,
        ),
    ]
    return Form(
        Couple(table).character(who),
        fields,
        lambda a: moves.Describe(who, a.edited("name"), a.edited("colour"), a.edited("switch")),
        then=redraw_and_publish,
    )


@routes.form("date.words")
def add_words(table: Table[Game], actor: Actor, seat: Player) -> Form:
    game = table.state
    held = seated(table, actor)
    game.at(Webs)
    awaiting = webs.webs_awaiting(game.sheet, seat)
    if seat not in held or not awaiting:
        raise Refusal(
            "That is your partner's go. Your own button is on the panel whenever a web waits for you."
        )
    shown = [game.sheet.characters[web] for web in awaiting]
    fields: list[Box | Pick | Note] = [Note("\n\n".join(web_words(character) for character in shown))]
    for web in awaiting:
        fields += _branch_fields(game, web, seat, required=len(awaiting) == 1)
    mine = sum(webs.words_left(game.sheet, web, seat) for web in (0, 1))
    return Form(
        "Word webs",
        fields,
        lambda a: moves.AddWords(tuple(_branch(a, web) for web in awaiting)),
        step=str(mine),
    )


def _branch_fields(game: Game, web: int, seat: int, *, required: bool) -> list[Box | Pick]:
    character, most = game.sheet.characters[web], webs.words_this_go(game, web, seat)
    latest = character.web[-1].text if character.web else character.colour
    label = f"{'A word' if most == 1 else f'{most} words'} for {clip(character.name, 24)}'s web"
    hint = (
        f"What does “{latest}” bring to mind?" if most == 1 else "One a line. Each hangs from the one before."
    )
    box = Box(
        f"word{web}", label, hint=hint, limit=most * (NAME_LIMIT + 1) - 1, required=required, long=most > 1
    )
    if not character.web:
        return [box]
    options = [Option(word.text, str(at)) for at, word in reversed(list(enumerate(character.web)))]
    options.append(Option(character.colour, "colour", "The favourite colour"))
    return [box, Pick(f"from{web}", "It hangs from", options, options[0].value)]


def _branch(answers: Answers, web: int) -> moves.Branch:
    key, added = f"from{web}", answers.lines(f"word{web}")
    if answers[key] == "colour":
        return moves.Branch(web, added, "colour")
    return moves.Branch(web, added, answers.number(key) if answers[key] else "latest")


@routes.form("date.traits")
def traits(table: Table[Game], actor: Actor, who: Player, part: int = 0) -> Form:
    seated(table, actor)
    table.state.from_stage(Traits)
    character = table.state.sheet.characters[who]
    span = slice(part * PHRASES_A_BOX, (part + 1) * PHRASES_A_BOX)
    fields: list[Box | Note] = [Note(web_words(character))] if character.web else []
    for category in Category:
        held, starting = "\n".join(character.traits_of(category)[span]), not character.traits
        hint, example = words.CATEGORIES[category] if starting else ("One Trait a line.", "")
        fields.append(
            Box(category.lower(), category, held, hint, example, limits.FORM_TEXT, starting, long=True)
        )

    def move(answers: Answers) -> moves.SetTraits:
        listed = []
        for category in Category:
            texts = list(character.traits_of(category))
            if answers.changed(category.lower()):
                texts[span] = answers.lines(category.lower())
            listed += [Trait(category, text) for text in texts]
        return moves.SetTraits(who, tuple(listed))

    return Form(f"{clip(character.name, 34)}'s Traits", fields, move, then=redraw_and_publish)


@routes.form("date.conflict")
def conflict(table: Table[Game], actor: Actor, who: Player) -> Form:
    seated(table, actor)
    table.state.from_stage(Conflicts)
    character = table.state.sheet.characters[who]
    box = Box(
        "conflict",
        "Conflict",
        character.conflict,
        "What makes going on this date a problem for them?",
        "Leaves for Lisbon in a month",
        long=True,
    )
    fields: list[Box | Note] = [Note(trait_lines(character, limit=30)), box] if character.traits else [box]
    return Form(
        f"{clip(character.name, 32)}'s Conflict",
        fields,
        lambda a: moves.Describe(who, conflict=a.edited("conflict")),
        then=redraw_and_publish,
    )


@routes.form("date.setting")
def setting(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    table.state.at(Setting)
    box = Box(
        "setting",
        "Setting",
        hint="Where and when does it happen?",
        example="A ferry town, out of season",
        long=True,
    )
    return Form("Setting", [box], lambda a: moves.SetSetting(a["setting"]))
