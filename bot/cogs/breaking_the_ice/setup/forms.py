"""The forms of setting up. Those for a character serve again to edit them later."""

from dataclasses import replace
from typing import cast

from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.setup.panels import trait_lines
from bot.cogs.breaking_the_ice.setup.web_forms import first_words_boxes, first_words_move
from bot.cogs.breaking_the_ice.setup.web_lines import unbulleted
from bot.cogs.breaking_the_ice.setup.web_text import web_words
from bot.cogs.breaking_the_ice.sheet.view import PHRASES_A_BOX, redraw_and_publish
from bot.cogs.breaking_the_ice.words import PACES, category_name
from bot.engine.play.effect import seated
from bot.engine.play.unagreed import reopening
from bot.engine.table import Actor, Table
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.setup import kept, may_set_setting, starts_unusually
from bot.games.breaking_the_ice.sheet import Category, Character, Pace, Player, Trait
from bot.games.breaking_the_ice.stages import Conflicts, Game, Names, Opening, Tone, Traits
from bot.games.protocol import Rating, Refusal
from bot.games.text import NAME_LIMIT, PROSE_LIMIT
from bot.language import Plural, Text, tr
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.forms import Answers, Box, Form, Note, Pick
from bot.ui.message.screen import Option
from bot.ui.message.text import clip

routes = Routes()

AS_PROPOSED = Text("One a line. These are as they were proposed, and not as they are on the sheet.")
_RATINGS = {
    Rating.G: Text("Hand-holding at most"),
    Rating.PG: Text("A kiss, a blush"),
    Rating.PG_13: Text("Desire is plain, and the scene fades out"),
    Rating.R: Text("Frank about intimacy"),
    Rating.NC_17: Text("Nothing need be left out"),
}
_PACE_HINTS = {
    "one": Text("The usual way. Best when you are both here."),
    "three": Text("Quicker, and better by post."),
    "pasted": Text("Paste each one whole."),
    "none": Text("You can still fill them in later."),
}
_HINTS_AND_EXAMPLES = {
    Category.SELF: (
        Text("Who they are. One Trait a line, 4 to 6 over the three boxes."),
        Text("Laughs too loudly"),
    ),
    Category.WORK: (Text("What fills their days."), Text("Night-shift baker")),
    Category.PLAY: (Text("What they do for joy."), Text("Swims in cold lakes")),
}


def rating_pick(actor: Actor, rating: Rating | None) -> Pick:
    options = [Option(r, r, _RATINGS[r]()) for r in Rating if actor.age_restricted or not r.adult]
    hint = tr("How openly intimacy is shown.")
    if not actor.age_restricted:
        hint += " " + tr("R and NC-17 need an age-restricted channel.")
    return Pick("rating", tr("Rating"), options, rating or Rating.PG, hint)


@routes.form("date.tone")
def tone(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    table.state.at(Tone)
    shown, *_ = (
        *reopening(table, actor.user_id, moves.SetTone),
        moves.SetTone(setting=table.state.sheet.setting),
    )
    paces = [Option(PACES[pace](), pace, hint()) for pace, hint in _PACE_HINTS.items()]
    later = tr("Where and when does it happen? You can leave this for later.")
    fields: list[Box | Pick] = [
        Box(
            "genre",
            tr("Genre"),
            shown.genre,
            tr("The story's tone."),
            tr("Romantic comedy, period drama, noir…"),
        ),
        rating_pick(actor, shown.rating),
        Pick(
            "webs",
            tr("Word webs"),
            paces,
            shown.pace,
            tr("Each character grows from 12 words, each suggested by the last."),
        ),
        replace(setting_box(shown.setting), hint=later, required=False),
    ]

    def move(answers: Answers) -> moves.SetTone:
        pace = cast(Pace, answers["webs"])
        return moves.SetTone(answers["genre"], Rating(answers["rating"]), pace, answers["setting"])

    return Form(tr("Genre and Rating"), fields, move)


@routes.form("date.describe", after_ending=True)
def describe(table: Table[Game], actor: Actor, who: Player) -> Form:
    seated(table, actor)
    table.state.from_stage(Names)
    character = table.state.sheet.characters[who]
    may_wait = (
        "" if character.traits else tr("It can wait until their Traits, if you want the web to suggest one.")
    )
    fields = [
        Box("name", tr("Name"), character.name, may_wait, limit=NAME_LIMIT, required=not may_wait),
        Box(
            "colour",
            tr("Favourite colour"),
            character.colour,
            example=tr("Sea green, the blue of 5 a.m.…"),
            limit=NAME_LIMIT,
        ),
        Box(
            "switch",
            tr("Switch"),
            character.switch,
            tr("A way you two differ, with this character on the other's side."),
            tr("Grew up in the city"),
            required=False,
        ),
    ]
    fields += first_words_boxes(table, actor, who)

    def move(answers: Answers) -> moves.Describe | moves.Introduce:
        described = moves.Describe(
            who, answers.edited("name"), answers.edited("colour"), answers.edited("switch")
        )
        webs = first_words_move(table.state, answers, who)
        return moves.Introduce(described, webs) if webs else described

    return Form(Couple(table).character(who), fields, move, then=redraw_and_publish)


@routes.form("date.traits", after_ending=True)
def traits(table: Table[Game], actor: Actor, who: Player, part: int = 0) -> Form:
    seated(table, actor)
    couple, game = Couple(table), table.state
    game.from_stage(Traits)
    character = game.sheet.characters[who]
    proposed = couple.proposed(moves.SetTraits)
    tries = [each for each in reopening(table, actor.user_id, moves.SetTraits) if each.who == who]
    base = tries[0] if tries else moves.SetTraits(who, character.traits)
    shown = replace(character, traits=base.traits)
    span = slice(part * PHRASES_A_BOX, (part + 1) * PHRASES_A_BOX)
    fields = _name_or_web(character, base.name or "")
    for category in Category:
        held, starting = "\n".join(shown.traits_of(category)[span]), not character.traits
        hint, example = map(str, _HINTS_AND_EXAMPLES[category]) if starting else (tr("One Trait a line."), "")
        hint = AS_PROPOSED() if tries and not starting else hint
        fields.append(
            Box(
                category.lower(),
                category_name(category),
                held,
                hint,
                example,
                limits.FORM_TEXT,
                starting,
                long=True,
            )
        )
    if not game.has_reached(Opening):
        fields.append(replace(_conflict_box(kept(base.conflict, character.conflict)), required=False))

    def move(answers: Answers) -> moves.SetTraits:
        written = []
        for category in Category:
            texts = list(shown.traits_of(category))
            if answers.changed(category.lower()):
                texts[span] = filter(None, map(unbulleted, answers.lines(category.lower())))
            written += [Trait(category, text) for text in texts]
        # What was proposed counts only where the form showed it.
        conflict = answers.edited("conflict") or (None if game.has_reached(Opening) else base.conflict)
        name = answers.edited("name") or (None if character.name else base.name)
        made = moves.SetTraits(who, tuple(written), conflict, name)
        # A table holds one Proposal, and this one would take the place of the other character's Traits.
        if proposed and proposed.who != who and starts_unusually(game, made):
            raise Refusal(
                Plural(
                    "That is {n} Trait, which takes you both. First answer the proposal that is waiting "
                    "on the panel, then send this again.",
                    "That is {n} Traits, which takes you both. First answer the proposal that is waiting "
                    "on the panel, then send this again.",
                    len(written),
                )
            )
        return made

    title = tr("{character}'s Traits", character=clip(couple.character(who), 34))
    return Form(title, fields, move, then=redraw_and_publish)


def _name_or_web(character: Character, name: str) -> list[Box | Note]:
    """The form has one place left: for a name that is still missing, or else for the web."""
    if character.name:
        return [Note(web_words(character))] if character.web else []
    hint = (
        tr("Their web: {words}", words=", ".join(word.text for word in character.web))
        if character.web
        else ""
    )
    return [Box("name", tr("Name"), name, hint, limit=NAME_LIMIT)]


def _conflict_box(conflict: str) -> Box:
    hint = tr("What makes going on this date a problem for them?")
    return Box("conflict", tr("Conflict"), conflict, hint, tr("Leaves for Lisbon in a month"), long=True)


@routes.form("date.conflict", after_ending=True)
def conflict(table: Table[Game], actor: Actor, who: Player) -> Form:
    seated(table, actor)
    table.state.from_stage(Conflicts)
    character = table.state.sheet.characters[who]
    box = _conflict_box(character.conflict)
    fields: list[Box | Note] = [Note(trait_lines(character, limit=30)), box] if character.traits else [box]
    return Form(
        tr("{character}'s Conflict", character=clip(character.name, 32)),
        fields,
        lambda a: moves.Describe(who, conflict=a.edited("conflict")),
        then=redraw_and_publish,
    )


@routes.form("date.setting")
def setting(table: Table[Game], actor: Actor) -> Form:
    seated(table, actor)
    may_set_setting(table.state)
    tries: list[moves.SetSetting | moves.SetTone] = [
        *reopening(table, actor.user_id, moves.SetSetting),
        *reopening(table, actor.user_id, moves.SetTone),
    ]
    box = setting_box(next((each.setting for each in tries), table.state.sheet.setting))
    return Form(tr("Setting"), [box], lambda a: moves.SetSetting(a["setting"]), then=redraw_and_publish)


def setting_box(setting: str) -> Box:
    hint, example = (
        tr("Where and when does it happen? A line or a paragraph."),
        tr("A ferry town, out of season"),
    )
    return Box("setting", tr("Setting"), setting, hint, example, PROSE_LIMIT, long=True)
