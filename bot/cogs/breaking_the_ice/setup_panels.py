"""The panel at each stage of setting up."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.cogs.breaking_the_ice import pictures, words
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, short
from bot.games.breaking_the_ice import moves, setup, webs
from bot.games.breaking_the_ice.sheet import PLAYERS, WEB_WORDS, Category, Character
from bot.games.breaking_the_ice.stages import Webs
from bot.ui.address import to
from bot.ui.presenter import Panel
from bot.ui.screen import PRIMARY, SECONDARY, Button, Card, Field, Picture
from bot.ui.text import clip, plain

_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

STAGES = {
    "tone": "Genre and Rating",
    "names": "Names and colours",
    "webs": "Word webs",
    "traits": "Traits",
    "conflicts": "Conflicts",
    "setting": "Setting",
}


def tone(couple: Couple) -> Panel:
    buttons = [
        couple.opens("Propose Genre and Rating", "tone", style=_unless_proposed(couple)),
        Button("Lines and Veils", to("table.safety", couple.table), emoji="🛡️"),
        couple.inspire("genre"),
    ]
    return _panel(couple, words.TONE, [Field("Comfort first", words.LIMITS)], buttons)


def names(couple: Couple) -> Panel:
    def described(character: Character) -> str:
        switch = f"\nSwitch: {plain(character.switch)}" if character.switch else ""
        return f"Loves {plain(character.colour)}{switch}" if character.name else ""

    return _panel(couple, words.NAMES, _sides(couple, described), _for_each(couple, "describe", "Name {}"))


def word_webs(couple: Couple) -> Panel:
    sheet, pace = couple.sheet, couple.game.at(Webs).words_a_go
    fields = []
    for who, character in enumerate(sheet.characters):
        go = webs.whose_go(sheet, who)
        status = "complete" if go is None else f"{plain(clip(couple.player(go), 24))}'s go"
        heading = f"{short(character.name, 30)} · {len(character.web)} of {WEB_WORDS} · {status}"
        fields.append(Field(heading, web_words(character)))
    awaited = [seat for seat in PLAYERS if webs.webs_awaiting(sheet, seat)]
    adding = "Add a word" if pace == 1 else "Add three words"
    buttons = [couple.opens(couple.label(seat, adding), "words", seat, style=PRIMARY) for seat in awaited]
    more = [
        couple.does(
            "Three words a go" if pace == 1 else "One word a go",
            moves.PaceWebs(3 if pace == 1 else 1),
            emoji="⏩",
            hint="If you both agree",
        ),
        couple.does("Skip the webs", moves.SkipWebs(), emoji="⏭️", hint="If you both agree"),
    ]
    under_way = sum(len(character.web) for character in sheet.characters) > 4
    return _panel(couple, words.WEBS[under_way], fields, buttons, more, pictures.webs_picture(sheet))


def traits(couple: Couple) -> Panel:
    def listing(character: Character) -> str:
        return trait_lines(character, limit=80) or (web_words(character) if character.web else "")

    return _panel(couple, words.TRAITS, _sides(couple, listing), _for_each(couple, "traits", "{}'s Traits"))


def conflicts(couple: Couple) -> Panel:
    buttons = [*_for_each(couple, "conflict", "{}'s Conflict"), couple.inspire("conflict")]
    return _panel(
        couple, words.CONFLICTS, _sides(couple, lambda character: plain(character.conflict)), buttons
    )


def setting(couple: Couple) -> Panel:
    buttons = [
        couple.opens("Propose a Setting", "setting", style=_unless_proposed(couple)),
        couple.inspire("setting"),
    ]
    return _panel(couple, words.SETTING, [], buttons)


def web_words(character: Character) -> str:
    """The web in words. A word that does not hang from the one before it starts again from its parent."""
    # The picture says "word 3" for a word in a script that its font lacks.
    numbered = not all(word.text.isascii() for word in character.web)
    text = f"**{plain(character.colour)}**"
    for at, word in enumerate(character.web):
        if word.parent != (at - 1 if at else None):
            parent = character.colour if word.parent is None else character.web[word.parent].text
            text += f" · *{short(parent, 12)}*"
        text += f" → {str(at + 1).translate(_SUPERSCRIPT) if numbered else ''}{plain(word.text)}"
    return text


def trait_lines(character: Character, limit: int = 200) -> str:
    held = {category: character.traits_of(category) for category in Category}
    return "\n".join(
        f"**{category}:** {' · '.join(short(text, limit) for text in texts)}"
        for category, texts in held.items()
        if texts
    )


def _unless_proposed(couple: Couple) -> ButtonStyle:
    return SECONDARY if couple.table.body.proposal else PRIMARY


def _sides(couple: Couple, says: Callable[[Character], str]) -> list[Field]:
    return [
        Field(plain(couple.character(who)), says(couple.sheet.characters[who]) or "*Not yet*")
        for who in PLAYERS
    ]


def _for_each(couple: Couple, verb: str, label: str) -> list[Button]:
    due = setup.unfinished(couple.game)
    return [
        couple.opens(label.format(clip(couple.character(who), 24)), verb, who, style=PRIMARY)
        if who in due
        else couple.opens(f"Edit {clip(couple.character(who), 24)}", verb, who)
        for who in PLAYERS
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
    step = f"Setting up, {list(STAGES).index(kind) + 1} of {len(STAGES)}"
    # Someone who plays both seats has seen no invitation.
    card = Card(STAGES[kind], body, fields, words.CREDIT if kind == "tone" else "", ROSE, picture)
    editing = couple.sheet_options() if kind != "tone" else []
    return Panel(
        f"{step}: {STAGES[kind]}. {couple.waiting()}".strip(), card, [list(buttons)], [*more, *editing]
    )
