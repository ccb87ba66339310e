"""The panel at each stage of setting up."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.cogs.breaking_the_ice import pictures
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, excerpt
from bot.cogs.breaking_the_ice.setup.web_text import web_words
from bot.cogs.breaking_the_ice.words import CREDIT, PACES, bold_labelled, category_name, web_size
from bot.games.breaking_the_ice import moves, setup, webs
from bot.games.breaking_the_ice.sheet import PLAYERS, WEB_WORDS, Category, Character
from bot.games.breaking_the_ice.stages import Webs
from bot.games.protocol import Seat
from bot.games.text import NAME_LIMIT, PHRASE_LIMIT
from bot.language import Text, tr, trc
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, SECONDARY, Button, Card, Field, Picture
from bot.ui.message.text import bold, clip, labelled, plain
from bot.ui.panel.presenter import Panel

STAGES = {
    "tone": Text("Genre and Rating"),
    "names": Text("Names and colours"),
    "webs": Text("Word webs"),
    "traits": Text("Traits and Conflicts"),
    "conflicts": Text("Conflicts"),
    "setting": Text("Setting"),
}
_STEPS = {"tone": 1, "names": 2, "webs": 3, "traits": 4, "conflicts": 4, "setting": 5}
_BRIEF = 80


def tone(couple: Couple) -> Panel:
    buttons = [
        couple.button(tr("Propose Genre and Rating"), "tone", style=_propose_style(couple)),
        Button(tr("Lines and Veils"), to("table.safety", couple.table), emoji="🛡️"),
        couple.inspire_button("genre"),
    ]
    body = tr(
        "What kind of love story is this? One of you proposes a **Genre**, and a **Rating** for how openly "
        "it shows intimacy.\n"
        "*Romantic comedy, period drama, noir, fairy tale…*"
    )
    comfort = tr(
        "The characters are fictional adults. A **Line** is kept out of the story, and a **Veil** happens "
        "off screen. Either of you can add one at any time, unnamed and with no reason."
    )
    return _panel(couple, body, [Field(tr("Comfort first"), comfort)], buttons)


def names(couple: Couple) -> Panel:
    def described(character: Character) -> str:
        begun = (
            _brief_web(character) if character.web else tr("Loves {colour}", colour=plain(character.colour))
        )
        return begun + _switch(character) if character.colour else ""

    body = tr(
        "Two strangers, who have no idea yet. Give each a **favourite colour**, and a **name** now or "
        "later.\n"
        "If you like, add a **Switch**: a way in which you two differ, so that each plays the other's side "
        "of it."
    )
    buttons = _character_buttons(couple, "describe", Text("Describe {character}"), Text("Edit {character}"))
    return _panel(couple, body, _character_fields(couple, described), buttons)


def _pasting_webs(couple: Couple) -> Panel:
    labels = Text("Paste {character}'s web"), Text("Edit {character}'s web")
    body = tr(
        "Paste each web as you made it, up to 24 words: one a line, or with commas or arrows between. "
        "Indent a line to branch from the one above."
    )
    fields = _character_fields(couple, lambda character: _brief_web(character) + _switch(character))
    return _panel(couple, body, fields, _character_buttons(couple, "web", *labels), _other_paces(couple))


def word_webs(couple: Couple) -> Panel:
    sheet, stage = couple.sheet, couple.game.at(Webs)
    if stage.to_paste:
        return _pasting_webs(couple)
    awaited = [seat for seat in PLAYERS if webs.webs_awaiting(sheet, seat)]
    adding = tr("Add a word") if stage.words_a_go == 1 else tr("Add three words")
    buttons = [couple.button(couple.label(seat, adding), "words", seat, style=PRIMARY) for seat in awaited]
    if sum(len(character.web) for character in sheet.characters) > 3 * stage.words_a_go + 1:
        advice = tr("Whatever comes to mind first. “More” has quicker ways.")
    else:
        advice = tr(
            "Let the colour remind you of something, and that of something else. Don't think hard: these "
            "two are hiding somewhere in the words."
        )
    # The channel's record of a Switch waits for the webs, so until then the panel has it.
    lines = [advice, *(_progress(couple, who) for who in PLAYERS), *switches(couple, _BRIEF)]
    picture = pictures.webs_picture(sheet, growing=True)
    return _panel(couple, "\n".join(lines), web_fields(couple), buttons, _other_paces(couple), picture)


def _progress(couple: Couple, who: Seat) -> str:
    size, status = len(couple.sheet.characters[who].web), trc("word web", "complete")
    if (seat := webs.whose_go(couple.sheet, who)) is not None:
        status = tr("{player}'s go", player=excerpt(couple.player(seat), 24))
    name = bold(clip(couple.character(who), 30))
    return f"{name} · {web_size(size, growing=size <= WEB_WORDS)} · {status}"


def switches(couple: Couple, limit: int = PHRASE_LIMIT) -> list[str]:
    return [
        tr("{character}'s Switch: {text}", character=plain(couple.character(who)), text=excerpt(text, limit))
        for who in PLAYERS
        if (text := couple.sheet.characters[who].switch)
    ]


def _switch(character: Character) -> str:
    return "\n" + labelled(tr("Switch"), excerpt(character.switch, _BRIEF)) if character.switch else ""


def web_fields(couple: Couple) -> list[Field]:
    """For where `webs_picture` cannot show a web whole."""
    return [
        Field(
            tr("{character}'s web", character=plain(couple.character(who))),
            web_words(character),
            pictured=[character.colour, *(word.text for word in character.web)],
        )
        for who, character in enumerate(couple.sheet.characters)
        if character.web
    ]


def _brief_web(character: Character) -> str:
    """A panel has room for twelve of the longest words, but not for twice as many."""
    return web_words(character, NAME_LIMIT if len(character.web) <= WEB_WORDS else 16)


def _other_paces(couple: Couple) -> list[Button]:
    stage = couple.game.at(Webs)
    paces = {"one": moves.PaceWebs(1), "three": moves.PaceWebs(3), "pasted": moves.PaceWebs(1, pasted=True)}
    now = paces["pasted"] if stage.to_paste else moves.PaceWebs(stage.words_a_go)
    options = [
        couple.move_button(PACES[pace](), move, emoji="⏩", hint=tr("If you both agree"))
        for pace, move in paces.items()
        if move != now
    ]
    half_done = all(len(character.web) >= WEB_WORDS // 2 for character in couple.sheet.characters)
    label = tr("Finish the webs here") if half_done else tr("Skip the webs")
    return [*options, couple.move_button(label, moves.SkipWebs(), emoji="⏭️", hint=tr("If you both agree"))]


def traits(couple: Couple) -> Panel:
    def listing(character: Character) -> str:
        lines = trait_lines(character, limit=480 // max(len(character.traits), 6))
        conflict = bold_labelled(tr("Conflict"), excerpt(character.conflict, _BRIEF))
        return f"{lines}\n{conflict}" if character.conflict else lines

    buttons = [
        *_character_buttons(
            couple, "traits", Text("Write {character}'s Traits"), Text("Edit {character}'s Traits")
        ),
        couple.inspire_button("conflict"),
    ]
    body = tr(
        "Give each **4 to 6 Traits**, with at least one each for **Self**, **Work** and **Play**. "
        "The webs may help. More or fewer takes you both.\n"
        "Give each a **Conflict** too: what makes this date a problem for them?"
    )
    # A phone has no room for these beside a Proposal, and the sheet has them.
    fields = [] if couple.table.body.proposal else _character_fields(couple, listing)
    return _panel(couple, body, fields, buttons)


def conflicts(couple: Couple) -> Panel:
    buttons = [
        *_character_buttons(
            couple, "conflict", Text("Write {character}'s Conflict"), Text("Edit {character}'s Conflict")
        ),
        couple.inspire_button("conflict"),
    ]
    body = tr(
        "Nobody comes to a first date unburdened. Give each a **Conflict**: what makes this a problem for "
        "them? It may lie in their heart, in their life, or in the person across the table."
    )
    return _panel(couple, body, [], buttons)


def setting(couple: Couple) -> Panel:
    buttons = [
        couple.button(tr("Propose a Setting"), "setting", style=_propose_style(couple)),
        couple.inspire_button("setting"),
    ]
    body = tr(
        "Where and when does their story happen? One of you proposes a **Setting**, and the other agrees."
    )
    return _panel(couple, body, [], buttons)


def trait_lines(character: Character, limit: int = 200) -> str:
    held = {category: character.traits_of(category) for category in Category}
    return "\n".join(
        bold_labelled(category_name(category), " · ".join(excerpt(text, limit) for text in texts))
        for category, texts in held.items()
        if texts
    )


def _propose_style(couple: Couple) -> ButtonStyle:
    return SECONDARY if couple.table.body.proposal else PRIMARY


def _character_fields(couple: Couple, describe: Callable[[Character], str]) -> list[Field]:
    return [
        Field(couple.played_by(who), describe(couple.sheet.characters[who]) or tr("*Not yet*"))
        for who in PLAYERS
    ]


def _character_buttons(couple: Couple, verb: str, write: Text, edit: Text) -> list[Button]:
    due = setup.unfinished(couple.game)
    return [
        couple.button(write(character=name), verb, who, style=PRIMARY)
        if who in due
        else couple.button(edit(character=name), verb, who)
        for who, name in enumerate(clip(couple.character(who), 24) for who in PLAYERS)
    ]


def _panel(
    couple: Couple,
    body: str,
    fields: Sequence[Field],
    buttons: Sequence[Button],
    more: Sequence[Button] = (),
    picture: Picture | None = None,
) -> Panel:
    kind = couple.game.stage.kind
    title = STAGES[kind]()
    step = tr(
        "Setting up, {step} of {steps}: {title}.", step=_STEPS[kind], steps=max(_STEPS.values()), title=title
    )
    credit = CREDIT() if kind == "tone" and couple.solo else ""  # Others saw it on the invitation.
    card = Card("", body, fields, credit, ROSE, picture)
    editing = couple.sheet_options() if kind != "tone" else []
    if kind not in ("tone", "setting") and not couple.sheet.setting:
        editing.insert(
            0, couple.button(tr("Propose a Setting"), "setting", emoji="📍", hint=tr("It can also wait"))
        )
    return Panel(f"{step} {couple.waiting()}".strip(), card, [list(buttons)], [*more, *editing])
