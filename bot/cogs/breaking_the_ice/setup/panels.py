"""The panel at each stage of setting up."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.cogs.breaking_the_ice import pictures, words
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, short
from bot.games.breaking_the_ice import moves, setup, webs
from bot.games.breaking_the_ice.sheet import PLAYERS, WEB_WORDS, Category, Character
from bot.games.breaking_the_ice.stages import Webs
from bot.games.text import NAME_LIMIT, PHRASE_LIMIT
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, SECONDARY, Button, Card, Field, Picture
from bot.ui.message.text import clip, count, plain
from bot.ui.panel.presenter import Panel

STAGES = {
    "tone": "Genre and Rating",
    "names": "Names and colours",
    "webs": "Word webs",
    "traits": "Traits and Conflicts",
    "conflicts": "Conflicts",
    "setting": "Setting",
}
_STEPS = {"tone": 1, "names": 2, "webs": 3, "traits": 4, "conflicts": 4, "setting": 5}


def tone(couple: Couple) -> Panel:
    buttons = [
        couple.opens("Propose Genre and Rating", "tone", style=_unless_proposed(couple)),
        Button("Lines and Veils", to("table.safety", couple.table), emoji="🛡️"),
        couple.inspire("genre"),
    ]
    return _panel(couple, words.TONE, [Field("Comfort first", words.LIMITS)], buttons)


def names(couple: Couple) -> Panel:
    def described(character: Character) -> str:
        web = f"\n{web_words(character, limit=20)}" if character.web else ""
        return f"Loves {plain(character.colour)}{_switch(character)}{web}" if character.colour else ""

    return _panel(couple, words.NAMES, _sides(couple, described), _for_each(couple, "describe", "Name {}"))


def word_webs(couple: Couple) -> Panel:
    sheet, stage = couple.sheet, couple.game.at(Webs)
    if stage.to_paste:
        buttons = _for_each(couple, "web", "Paste {}'s web")
        return _panel(couple, words.PASTE_WEBS, _sides(couple, _so_far), buttons, _other_paces(couple))
    fields = []
    for who, character in enumerate(sheet.characters):
        go, size = webs.whose_go(sheet, who), len(character.web)
        status = "complete" if go is None else f"{plain(clip(couple.player(go), 24))}'s go"
        grown = f"{size} of {WEB_WORDS}" if size <= WEB_WORDS else count(size, "word")
        fields.append(Field(f"{short(couple.character(who), 30)} · {grown} · {status}", _so_far(character)))
    awaited = [seat for seat in PLAYERS if webs.webs_awaiting(sheet, seat)]
    adding = "Add a word" if stage.words_a_go == 1 else "Add three words"
    buttons = [couple.opens(couple.label(seat, adding), "words", seat, style=PRIMARY) for seat in awaited]
    under_way = sum(len(character.web) for character in sheet.characters) > 3 * stage.words_a_go + 1
    picture = pictures.webs_picture(sheet, growing=True)
    return _panel(couple, words.WEBS[under_way], fields, buttons, _other_paces(couple), picture)


def _so_far(character: Character) -> str:
    """The channel's record of a character waits for their web, so until then the panel has their Switch."""
    return _brief_web(character) + _switch(character, limit=80)


def _switch(character: Character, limit: int = PHRASE_LIMIT) -> str:
    return f"\n{words.SWITCH.format(switch=short(character.switch, limit))}" if character.switch else ""


def _brief_web(character: Character) -> str:
    """A panel has room for twelve of the longest words, but not for twice as many."""
    return web_words(character, NAME_LIMIT if len(character.web) <= WEB_WORDS else 16)


def _other_paces(couple: Couple) -> list[Button]:
    stage = couple.game.at(Webs)
    paces = {"one": moves.PaceWebs(1), "three": moves.PaceWebs(3), "pasted": moves.PaceWebs(1, pasted=True)}
    now = paces["pasted"] if stage.to_paste else moves.PaceWebs(stage.words_a_go)
    options = [
        couple.does(words.PACES[pace][0], move, emoji="⏩", hint="If you both agree")
        for pace, move in paces.items()
        if move != now
    ]
    well_on = all(len(character.web) >= WEB_WORDS // 2 for character in couple.sheet.characters)
    label = "Finish the webs here" if well_on else "Skip the webs"
    return [*options, couple.does(label, moves.SkipWebs(), emoji="⏭️", hint="If you both agree")]


def traits(couple: Couple) -> Panel:
    def listing(character: Character) -> str:
        if not character.traits:
            return _brief_web(character) if character.web else ""
        conflict = f"\n**Conflict:** {short(character.conflict, 80)}" if character.conflict else ""
        return trait_lines(character, limit=480 // max(len(character.traits), 6)) + conflict

    buttons = [*_for_each(couple, "traits", "{}'s Traits"), couple.inspire("conflict")]
    return _panel(couple, words.TRAITS, _sides(couple, listing), buttons)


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


def web_words(character: Character, limit: int = NAME_LIMIT) -> str:
    """The web in words. A word that does not hang from the one before it starts again from its parent."""
    text = f"**{plain(character.colour)}**"
    for at, word in enumerate(character.web):
        if word.parent != (at - 1 if at else None):
            parent = character.colour if word.parent is None else character.web[word.parent].text
            text += f" · *{short(parent, 12)}*"
        text += f" → {short(word.text, limit)}"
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
    step = f"Setting up, {_STEPS[kind]} of {max(_STEPS.values())}"
    credit = words.CREDIT if kind == "tone" and couple.solo else ""  # Others saw it on the invitation.
    card = Card(STAGES[kind], body, fields, credit, ROSE, picture)
    editing = couple.sheet_options() if kind != "tone" else []
    if kind not in ("tone", "setting") and not couple.sheet.setting:
        editing.insert(0, couple.opens("Propose a Setting", "setting", emoji="📍", hint="It can also wait"))
    return Panel(
        f"{step}: {STAGES[kind]}. {couple.waiting()}".strip(), card, [list(buttons)], [*more, *editing]
    )
