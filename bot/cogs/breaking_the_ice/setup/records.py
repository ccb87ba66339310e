"""What each finished step of setting up leaves in the channel."""

from bot.cogs.breaking_the_ice import pictures
from bot.cogs.breaking_the_ice.couple import ROSE, Couple
from bot.cogs.breaking_the_ice.setup.panels import STAGES, switches, web_fields
from bot.engine.change import Change
from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.sheet import Character, Sheet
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
        lines += _colours_and_switches(couple)
        card = _webs(couple)
    if "traits" in passed:
        lines += map(_traits_and_conflict, sheet.characters)
    elif change.before.state.stage.kind == "conflicts":
        lines += _new_conflicts(change.before.state.sheet, sheet)
    return [Record(Screen("\n".join(lines), card), closes_panel=True)] if lines else []


def _colours_and_switches(couple: Couple) -> list[str]:
    loves = (
        tr("{name} loves {colour}.", name=bold(couple.character(who)), colour=plain(character.colour))
        for who, character in enumerate(couple.sheet.characters)
    )
    return [" ".join(loves), *(f"-# {line}" for line in switches(couple))]


def _webs(couple: Couple) -> Card | None:
    fields = web_fields(couple)
    return Card(fields=fields, colour=ROSE, picture=pictures.webs_picture(couple.sheet)) if fields else None


def _new_conflicts(before: Sheet, after: Sheet) -> list[str]:
    return [
        "⚡ " + tr("{character}'s Conflict: {text}", character=bold(new.name), text=plain(new.conflict))
        for old, new in zip(before.characters, after.characters, strict=True)
        if new.conflict and not old.conflict
    ]


def _traits_and_conflict(character: Character) -> str:
    traits = labelled(bold(character.name), " · ".join(plain(trait.text) for trait in character.traits))
    conflict = labelled(tr("Conflict"), plain(character.conflict))
    return f"{traits}\n-# ⚡ {conflict}" if character.conflict else traits
