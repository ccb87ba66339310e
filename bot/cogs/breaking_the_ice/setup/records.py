"""What setting up leaves in the channel: each finished step, and proposals that the panel cannot hold."""

from collections.abc import Iterator

from bot.cogs.breaking_the_ice import pictures, proposal_text
from bot.cogs.breaking_the_ice.couple import ROSE, Couple
from bot.cogs.breaking_the_ice.setup.panels import STAGES, trait_lines, web_words
from bot.cogs.breaking_the_ice.words import bold_labelled
from bot.engine.change import Change
from bot.engine.events import Proposed, Withdrawn
from bot.engine.play.referee import proposed_move
from bot.games.breaking_the_ice import events, moves
from bot.games.breaking_the_ice.sheet import PLAYERS, Character
from bot.games.breaking_the_ice.stages import Game
from bot.games.protocol import Tagged
from bot.language import tr
from bot.ui.message.screen import Card, Screen
from bot.ui.message.text import bold, labelled, plain, quote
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


def proposals(change: Change[Game]) -> Iterator[str]:
    """All the words of a proposal that the panel cuts short, or that is taken off the panel unagreed."""
    made = Proposed() in change.events
    table = change.table if made else change.before
    if not table.body.proposal or not (made or any(isinstance(e, Withdrawn) for e in change.events)):
        return
    text, fits = _proposal_text(proposed_move(table))
    if text and fits != made:
        name = bold(table.body.proposal.name)
        yield tr("{name} proposes:", name=name) if made else tr("{name} had proposed:", name=name)
        yield quote(text)


def _proposal_text(move: Tagged | None) -> tuple[str, bool]:
    """A proposal's text, and whether the panel shows all of it."""
    match move:
        case moves.SetTone(setting=setting) | moves.SetSetting(setting):
            return setting, len(setting) <= proposal_text.SETTING_SHOWN
        case moves.SetTraits():
            text = proposal_text.traits_in(move)
            return text, len(text) <= proposal_text.TRAITS_SHOWN
    return "", True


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
