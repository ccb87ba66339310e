"""Each move that takes both players, as the panel shows it while it waits."""

from bot.cogs.breaking_the_ice import house_rules, words
from bot.cogs.breaking_the_ice.couple import Couple, short
from bot.games.breaking_the_ice import moves
from bot.games.protocol import Tagged
from bot.ui.message.text import bold, count
from bot.ui.panel.presenter import proposer

SETTING_SHOWN = 200
TRAITS_SHOWN = 360
"""Characters of a proposal that the panel has room for. A longer one is posted above it."""
_CHANGES_SHOWN = 5

_PLAIN = {
    "skip_webs": "{name} proposes to skip the webs.",
    "end_date": "{name} proposes to end the Date early.",
    "close": "{name} proposes to close the story, for good.",
}


def proposal(couple: Couple, move: Tagged) -> str:
    name = proposer(couple.table)
    match move:
        case moves.SetTone(genre, rating, pace, setting):
            meaning = words.RATINGS[rating].lower()
            lines = [
                f"{name} proposes to play {bold(genre)}, rated **{rating}** ({meaning}).",
                words.PACES[pace][2],
            ]
            return "\n".join([*lines, f"The Setting: {short(setting, SETTING_SHOWN)}"] if setting else lines)
        case moves.SetSetting(setting):
            return f"{name} proposes to make this the Setting:\n> {short(setting, SETTING_SHOWN)}"
        case moves.PaceWebs(pasted=True):
            return f"{name} proposes to paste webs that were made elsewhere."
        case moves.PaceWebs(pace):
            return f"{name} proposes to add {count(pace, 'word')} a go."
        case moves.SkipWebs() if any(character.web for character in couple.sheet.characters):
            return f"{name} proposes to leave the webs as they are."
        case moves.SetTraits(who, traits):
            hero, listing = bold(move.name or couple.character(who)), short(traits_in(move), TRAITS_SHOWN)
            return f"{name} proposes to start {hero} with {count(len(traits), 'Trait')}:\n> {listing}"
        case moves.SetHouseRules():
            return "\n".join([f"{name} proposes these house rules:", *map(bold, house_rules.changes(move))])
        case moves.Correct():
            return _correction(couple, move)
    return _PLAIN.get(move.kind, "{name} proposes to go on.").format(name=name)


def traits_in(move: moves.SetTraits) -> str:
    """Unescaped."""
    conflict = [f"Conflict: {move.conflict}"] if move.conflict else []
    return " · ".join([*(trait.text for trait in move.traits), *conflict])


def _correction(couple: Couple, move: moves.Correct) -> str:
    name, sheet = proposer(couple.table), couple.sheet
    if (after := move.compatibilities) is None:
        permanent = sheet.permanent if move.permanent is None else move.permanent
        temporary = sheet.temporary if move.temporary is None else move.temporary
        return (
            f"{name} proposes to correct Attraction to **{permanent} permanent and {temporary} temporary**."
        )
    changes = [f"Add “{short(new, 60)}”." for new in after if new not in sheet.compatibilities]
    changes += [f"Remove “{short(old, 60)}”." for old in sheet.compatibilities if old not in after]
    if len(changes) > _CHANGES_SHOWN:
        changes[_CHANGES_SHOWN:] = [f"Further changes: {len(changes) - _CHANGES_SHOWN}."]
    total = count(len(after), "Compatibility", "Compatibilities")
    return "\n".join([f"{name} proposes to have {total}.", *changes])
