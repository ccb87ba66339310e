"""What each finished step of setting up leaves in the channel."""

from bot.cogs.breaking_the_ice import pictures
from bot.cogs.breaking_the_ice.couple import ROSE, Couple
from bot.cogs.breaking_the_ice.setup.panels import STAGES, trait_lines
from bot.cogs.breaking_the_ice.setup.web_text import web_words
from bot.cogs.breaking_the_ice.words import bold_labelled
from bot.engine.change import Change
from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.sheet import PLAYERS, Character
from bot.games.breaking_the_ice.stages import Game
from bot.language import tr
from bot.ui.message.screen import Card, Screen
from bot.ui.message.text import bold, labelled, plain
from bot.ui.panel.presenter import Record

_FIRST_WRITTEN_AT = {
    "genre": ("tone",),
    "name": ("names", "traits"),
    "colour": ("names",),
    "switch": ("names",),
    "web": ("names", "webs"),
    "traits": ("traits",),
    "conflict": ("traits", "conflicts"),
    "setting": tuple(STAGES),
}


def is_first_writing(change: Change[Game], event: events.Wrote) -> bool:
    """A field's first value needs no announcement, since the record of its step shows it."""
    return not event.removed and change.before.state.stage.kind in _FIRST_WRITTEN_AT.get(event.field, ())


def steps_done(change: Change[Game]) -> list[Record]:
    couple, order = Couple(change.table), list(STAGES)
    start, end = (
        order.index(kind) if kind in order else len(order)
        for kind in (change.before.state.stage.kind, couple.game.stage.kind)
    )
    passed, sheet, card = order[start:end], couple.sheet, None
    lines = []
    if "tone" in passed:
        rating = couple.table.body.rating
        lines.append("🎬 " + tr("{genre}, rated **{rating}**", genre=bold(sheet.genre), rating=rating))
    if sheet.setting and not change.before.state.sheet.setting:
        lines.append(f"📍 {plain(sheet.setting)}")
    if "webs" in passed:
        lines += [_colour_and_web(couple, who) for who in PLAYERS]
    if "webs" in passed and any(character.web for character in sheet.characters):
        card = Card(tr("Word webs"), colour=ROSE, picture=pictures.webs_picture(sheet))
    if "traits" in passed:
        lines += [tr("Who they are."), *map(_traits_and_conflict, sheet.characters)]
    elif "conflicts" in passed:
        lines += ["⚡ " + labelled(bold(c.name), plain(c.conflict)) for c in sheet.characters]
    return [Record(Screen("\n".join(lines), card), closes_panel=True)] if lines else []


def _colour_and_web(couple: Couple, who: int) -> str:
    character = couple.sheet.characters[who]
    lines = [tr("{name} loves {colour}.", name=bold(couple.character(who)), colour=plain(character.colour))]
    lines += [labelled(tr("Switch"), plain(character.switch))] if character.switch else []
    lines += [web_words(character)] if character.web else []
    return "\n".join(lines)


def _traits_and_conflict(character: Character) -> str:
    conflict = (
        "\n⚡ " + bold_labelled(tr("Conflict"), plain(character.conflict)) if character.conflict else ""
    )
    return f"\n{bold(character.name)}\n{trait_lines(character)}{conflict}"
