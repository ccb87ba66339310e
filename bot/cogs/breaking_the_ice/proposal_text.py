"""Each move that takes both players, as the panel shows it while it waits."""

from bot.cogs.breaking_the_ice import house_rules
from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.setup.panels import trait_lines
from bot.cogs.breaking_the_ice.words import bold_labelled, level_counts
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.sheet import Character
from bot.games.protocol import Rating, Tagged
from bot.language import Text, tr, trn
from bot.ui.message.text import bold, plain, quote
from bot.ui.panel.presenter import proposer

LABELS = {
    "genre": Text("Genre"),
    "setting": Text("Setting"),
    "traits": Text("Traits"),
    "conflict": Text("Conflict"),
    "name": Text("Name"),
    "compatibilities": Text("Compatibilities"),
}
_TONES = {
    Rating.G: Text("{name} proposes to play {genre}, rated **G** (hand-holding at most)."),
    Rating.PG: Text("{name} proposes to play {genre}, rated **PG** (a kiss, a blush)."),
    Rating.PG_13: Text(
        "{name} proposes to play {genre}, rated **PG-13** (desire is plain, and the scene fades out)."
    ),
    Rating.R: Text("{name} proposes to play {genre}, rated **R** (frank about intimacy)."),
    Rating.NC_17: Text("{name} proposes to play {genre}, rated **NC-17** (nothing need be left out)."),
}
_PACES = {
    "one": Text("The webs grow by a word a go."),
    "three": Text("The webs grow by three words a go."),
    "pasted": Text("The webs were made elsewhere."),
    "none": Text("There are no webs for now."),
}


def proposal(couple: Couple, move: Tagged) -> str:
    name = proposer(couple.table)
    match move:
        case moves.SetTone(genre, rating, pace, setting):
            lines = [_TONES[rating](name=name, genre=bold(genre)), _PACES[pace]()]
            if setting:
                lines.append(tr("The Setting: {setting}", setting=plain(setting)))
            return "\n".join(lines)
        case moves.SetSetting(setting):
            sentence = tr("{name} proposes to make this the Setting:", name=name)
            return f"{sentence}\n{quote(setting)}"
        case moves.PaceWebs(pasted=True):
            return tr("{name} proposes to paste webs that were made elsewhere.", name=name)
        case moves.PaceWebs(pace):
            return trn(
                "{name} proposes to add {n} word a go.",
                "{name} proposes to add {n} words a go.",
                pace,
                name=name,
            )
        case moves.SkipWebs() if any(character.web for character in couple.sheet.characters):
            return tr("{name} proposes to leave the webs as they are.", name=name)
        case moves.SkipWebs():
            return tr("{name} proposes to skip the webs.", name=name)
        case moves.SetTraits(who, traits):
            sentence = trn(
                "{name} proposes to start {character} with {n} Trait:",
                "{name} proposes to start {character} with {n} Traits:",
                len(traits),
                name=name,
                character=bold(move.name or couple.character(who)),
            )
            conflict = [bold_labelled(tr("Conflict"), plain(move.conflict))] if move.conflict else []
            return "\n".join([sentence, trait_lines(Character(traits=traits)), *conflict])
        case moves.SetHouseRules():
            sentence = tr("{name} proposes these house rules:", name=name)
            return "\n".join([sentence, *map(bold, house_rules.changes(move))])
        case moves.Correct():
            return _correction(couple, move)
        case moves.EndDate():
            return tr("{name} proposes to end the Date early.", name=name)
        case moves.Close():
            return tr("{name} proposes to close the story, for good.", name=name)
    return tr("{name} proposes to go on.", name=name)


def _correction(couple: Couple, move: moves.Correct) -> str:
    name, sheet = proposer(couple.table), couple.sheet
    if (after := move.compatibilities) is None:
        return tr(
            "{name} proposes to correct Attraction to **{permanent} and {temporary}**.",
            name=name,
            **level_counts(
                sheet.permanent if move.permanent is None else move.permanent,
                sheet.temporary if move.temporary is None else move.temporary,
            ),
        )
    before = sheet.compatibilities
    changes = [tr("Add “{text}”.", text=plain(new)) for new in after if new not in before]
    changes += [tr("Remove “{text}”.", text=plain(old)) for old in before if old not in after]
    sentence = trn(
        "{name} proposes to have {n} Compatibility.",
        "{name} proposes to have {n} Compatibilities.",
        len(after),
        name=name,
    )
    return "\n".join([sentence, *changes])
