"""Autocomplete for characters' names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.cogs.two_dice.characters import names
from bot.engine.table import Table
from bot.games.names import folded
from bot.games.two_dice.character import Character
from bot.games.two_dice.state import Adventure
from bot.language import tr
from bot.ui.message.text import without_spoilers


class Suggestion(NamedTuple):
    text: str
    """What the list shows, and what some clients send."""
    value: str
    characters: Sequence[Character]


def in_play(state: Adventure) -> list[Suggestion]:
    return list(_suggested(state.characters, state.characters, is_offstage=False))


def offstage(state: Adventure) -> list[Suggestion]:
    return list(_suggested(state.offstage, (*state.characters, *state.offstage), is_offstage=True))


def suggestions(
    table: Table[Adventure], user_id: int, typed: str, *, anyones: bool, groups: bool
) -> list[tuple[str, str]]:
    """Each name with the value that it sends. The user's own characters come first."""
    seats, sees_all = table.seats_of(user_id), anyones or table.is_lead(user_id)
    offered = [each for each in in_play(table.state) if sees_all or each.characters[0].who.seat in seats]
    offered.sort(key=lambda each: each.characters[0].who.seat not in seats)
    return _matching(offered, typed, groups=groups)


def offstage_suggestions(
    table: Table[Adventure], user_id: int, typed: str, *, groups: bool
) -> list[tuple[str, str]]:
    return _matching(offstage(table.state), typed, groups=groups) if table.is_lead(user_id) else []


def _matching(offered: Sequence[Suggestion], typed: str, *, groups: bool) -> list[tuple[str, str]]:
    wanted = folded(typed)
    return [
        (each.text, each.value)
        for each in offered
        if wanted in folded(each.text) and (groups or len(each.characters) == 1)
    ]


def _suggested(
    cast: Sequence[Character], known: Sequence[Character], *, is_offstage: bool
) -> Iterator[Suggestion]:
    def marked(name: str) -> str:
        return tr("{name} (offstage)", name=name) if is_offstage else name

    groups = defaultdict(list)
    for character in cast:
        if character.who.npc and character.who.ordinal:
            groups[character.who.name].append(character)
    for name, group in groups.items():
        if len(group) > 1:
            whole = marked(names.WHOLE_GROUP(name=name))
            yield Suggestion(without_spoilers(whole), whole if is_offstage else name, group)
    for character, handle in zip(cast, names.menu_values(cast, known), strict=True):
        yield Suggestion(marked(without_spoilers(character.label)), handle, [character])
