"""How each character stands."""

from collections.abc import Iterator

from bot.cogs.two_dice import log, markdown
from bot.cogs.two_dice.journal.text import lines_of, preview
from bot.games.two_dice import journal
from bot.games.two_dice.character import Character
from bot.games.two_dice.state import Adventure
from bot.language import tr
from bot.ui.keepsake.news import Item, News
from bot.ui.message.text import bold, clip

_ROOM = 1400
_THING_SHOWN, _MOST_THINGS = 60, 100
_LEAST_DETAIL, _MOST_DETAIL = 60, 240


def news(state: Adventure) -> News:
    """When room is short the NPCs give way first, then the heroes' gear, and then their harm's causes."""
    gear: dict[int, list[str]] = {}
    for entry in journal.entries(state):
        if entry.carrier:
            gear.setdefault(entry.carrier.id, []).extend(lines_of(entry.text))
    heroes = [each for each in state.characters if not each.who.npc]
    npcs = [each for each in state.characters if each.who.npc]
    notable = [each for each in npcs if each.id in gear or (each.marks and not each.who.in_a_group)]
    room = max(_LEAST_DETAIL, min(_MOST_DETAIL, _ROOM // (3 * len(heroes) or 1)))
    items = []
    for each in (*heroes, *notable):
        heading = _heading(state, each)
        details = [markdown.small(clip(line, room)) for line in _details(each, gear.get(each.id, []))]
        if each.who.npc:
            items.append(Item(markdown.joined(heading, *details), 3))
        else:
            items += [Item(heading), *(Item(detail, rank) for rank, detail in enumerate(details, 1))]
    if others := [each.who for each in npcs if each not in notable]:
        items.append(Item(tr("Also on stage: {names}.", names=markdown.names_in_brief(others)), 2))
    return News("👥 " + tr("How they stand"), items, _ROOM, tr("`/character list` has the rest."))


def _heading(state: Adventure, character: Character) -> str:
    away = ["💤 " + tr("away")] if character.who.seat in state.away else []
    return " · ".join([bold(character.label), *(markdown.harm_tallies(character) or [tr("unharmed")]), *away])


def _details(character: Character, gear: list[str]) -> Iterator[str]:
    """The latest harm comes first, since a long line is cut at its end."""
    if character.marks or character.owed:
        yield log.harms([*character.owed, *reversed(character.marks)])
    if gear:
        things = " · ".join(preview(thing, _THING_SHOWN) for thing in gear[:_MOST_THINGS])
        yield tr("Carries: {things}", things=things)
