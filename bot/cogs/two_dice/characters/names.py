"""Finding characters by what someone typed."""

from collections.abc import Iterator, Sequence

from bot.games.names import NameMatcher, caseless, menu_value
from bot.games.protocol import Refusal
from bot.games.text import NAME_LIMIT
from bot.games.two_dice.character import Character
from bot.language import Either, Text
from bot.ui.message.text import in_quotes

WHOLE_GROUP = Text("{name} (all)")
"""A group in a list of suggestions, which some clients send as it reads."""


def menu_values(characters: Sequence[Character], among: Sequence[Character] = ()) -> list[str]:
    """None is the name of one of them, or of anyone `among` these."""
    like_values = (c for c in (*characters, *among) if c.who.name[:1] in "#＃﹟")
    taken = {caseless(name) for c in like_values for name in (c.who.name, c.label)}
    return [menu_value(character.id, taken) for character in characters]


def matcher(characters: Sequence[Character]) -> NameMatcher[Character]:
    return NameMatcher(characters, lambda c: (c.label, c.who.group_name, WHOLE_GROUP(name=c.who.group_name)))


def find(characters: Sequence[Character], typed: str) -> list[Character]:
    """The character or group that `typed` names, or else the one with a word that starts that way."""
    return _unambiguous(matcher(characters).find(typed), typed)


def find_all(characters: Sequence[Character], typed: str) -> tuple[int, ...]:
    """The ids for names on separate lines or between commas. A name may hold a comma itself."""
    index, ids = matcher(characters), list[int]()
    for line in typed.splitlines():
        for name in _names_in(line, index):
            ids += [c.id for c in _unambiguous(index.find(name), name)]
    return tuple(dict.fromkeys(ids))


def _unambiguous(found: list[Character], typed: str) -> list[Character]:
    if not found:
        raise Refusal("Nobody in play is called “{name}”. /character list shows who is.", name=typed[:60])
    if len({c.label for c in found}) == 1:  # One in play comes before their namesake offstage.
        return found[:1]
    group = [c for c in found if c.who.npc]
    if group and len({c.who.name for c in found}) == 1 and all(c.who.npc or c.who.ordinal for c in found):
        return group
    raise Refusal(
        "“{typed}” could be {names}. Type more of the name, or pick it from the list.",
        typed=typed[:60],
        names=Either(character.label for character in found[:5]),
    )


def _names_in(line: str, index: NameMatcher[Character]) -> tuple[str, ...]:
    """The reading of `line` that leaves the fewest of its pieces short of a whole name."""
    pieces = line.split(",")
    # For the first so many pieces: how many fall short, and up to two readings that do so well.
    best: list[tuple[int, list[tuple[str, ...]]]] = [(0, [()])]
    for end in range(1, len(pieces) + 1):
        tried = [
            (best[start][0] + (bool(name) and not index.called(name)), (*reading, name) if name else reading)
            for start, name in _ending_at(pieces, end, index)
            for reading in best[start][1]
        ]
        fewest = min(short for short, _ in tried)
        best.append((fewest, list(dict.fromkeys(reading for short, reading in tried if short == fewest))[:2]))
    first, *others = best[-1][1]
    if others:
        raise Refusal(
            "Do you mean {one}, or {other}? "
            "Put the names in another order, or choose them in the form that the panel opens.",
            one=_quoted_difference(first, others[0]),
            other=_quoted_difference(others[0], first),
        )
    return first


def _quoted_difference(names: Sequence[str], others: Sequence[str]) -> list[str]:
    return [in_quotes(name[:60]) for name in names if name not in others][:4]


def _ending_at(pieces: Sequence[str], end: int, index: NameMatcher[Character]) -> Iterator[tuple[int, str]]:
    """The last piece alone, then each whole name that it ends, with the piece at which that starts."""
    yield end - 1, pieces[end - 1].strip()
    for start in reversed(range(end - 1)):
        name = ",".join(pieces[start:end]).strip()
        if len(name) > 2 * NAME_LIMIT:
            return
        if index.called(name):
            yield start, name
