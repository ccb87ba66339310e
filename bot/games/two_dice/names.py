"""Finding characters by what someone typed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.games.protocol import Refusal
from bot.games.text import APOSTROPHES, NAME_LIMIT, normalized, tidy, unaccented
from bot.games.two_dice.character import Character
from bot.language import Text

ALL = " (all)"
"""Follows a group's name in a suggestion, which some clients send as it reads."""


def spelt(name: str) -> str:
    """`name` without its case or style of apostrophe. Two names that differ here are different names."""
    return normalized("NFKC", tidy(name).translate(APOSTROPHES)).casefold()


def folded(name: str) -> str:
    """`name` without its accents either, for finding it on a keyboard that lacks them."""
    return unaccented(spelt(name))


def handle(character: Character) -> str:
    """What menus send for a character, since it survives a change of name."""
    return f"#{character.id}"


def handles(characters: Sequence[Character], among: Sequence[Character] = ()) -> list[str]:
    """Their handles, each lengthened until it is not the name of one of them, or of anyone `among` these."""
    like_handles = (c for c in (*characters, *among) if c.who.name[:1] in "#＃﹟")
    taken = {spelt(name) for c in like_handles for name in (c.who.name, c.label)}
    result = []
    for text in map(handle, characters):
        while text in taken:
            text = f"#{text}"
        result.append(text)
    return result


class _Index:
    """Characters by every whole name that they answer to, the strictest kind of name first."""

    def __init__(self, characters: Sequence[Character]) -> None:
        self._keys: defaultdict[tuple[str, str], list[Character]] = defaultdict(list)
        for c in characters:
            label, name = spelt(c.label), spelt(c.who.name)
            keys = {"label": label, "group": name, "all": name + ALL, "handle": str(c.id)}
            for key in (keys | {"loose_label": folded(label), "loose_group": folded(name)}).items():
                self._keys[key].append(c)

    def __getitem__(self, typed: str) -> list[Character]:
        exact, loose = spelt(typed), folded(typed)
        keys = {"label": exact, "group": exact, "all": exact}
        keys |= {"handle": exact.lstrip("#")} if exact.startswith("#") else {}
        keys |= {"loose_label": loose, "loose_group": loose}
        return next((self._keys[key] for key in keys.items() if key in self._keys), [])


def matching(characters: Sequence[Character], typed: str) -> list[Character]:
    """Those whose whole name is `typed`: one, a group of like NPCs, or several that differ by accents."""
    return _Index(characters)[typed]


def find(characters: Sequence[Character], typed: str) -> list[Character]:
    """The character or group that `typed` names, or else the one with a word that starts that way."""
    return _unambiguous(matching(characters, typed) or _starting(characters, typed), typed)


def find_all(characters: Sequence[Character], typed: str) -> tuple[int, ...]:
    """The ids for names on separate lines or between commas. A name may hold a comma itself."""
    index, ids = _Index(characters), list[int]()
    for line in typed.splitlines():
        for name in _names_in(line, index):
            ids += [c.id for c in _unambiguous(index[name] or _starting(characters, name), name)]
    return tuple(dict.fromkeys(ids))


def _starting(characters: Sequence[Character], typed: str) -> list[Character]:
    wanted = f" {folded(typed)}"
    if wanted[-1].isdigit():  # With Goblin 1 gone, that name must not reach Goblin 10.
        wanted += " "
    return [c for c in characters if wanted in f" {folded(c.label)} "]


def _unambiguous(found: list[Character], typed: str) -> list[Character]:
    if not found:
        raise Refusal("Nobody in play is called “{typed}”. /character list shows who is.", typed=typed[:60])
    if len(found) > 1 and not (len({c.who.name for c in found}) == 1 and all(c.who.npc for c in found)):
        some = ", ".join(character.label for character in found[:5])
        raise Refusal(
            "“{typed}” could be {names}. Type more of the name, or pick it from the list.",
            typed=typed[:60],
            names=some,
        )
    return found


def _names_in(line: str, index: _Index) -> tuple[str, ...]:
    """The reading of `line` that leaves the fewest of its pieces short of a whole name."""
    pieces = line.split(",")
    # For the first so many pieces: how many fall short, and up to two readings that do so well.
    best: list[tuple[int, list[tuple[str, ...]]]] = [(0, [()])]
    for end in range(1, len(pieces) + 1):
        tried = [
            (best[start][0] + (bool(name) and not index[name]), (*reading, name) if name else reading)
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


def _quoted_difference(names: Sequence[str], others: Sequence[str]) -> list[Text]:
    return [Text("“{name}”", name=name[:60]) for name in names if name not in others][:4]


def _ending_at(pieces: Sequence[str], end: int, index: _Index) -> Iterator[tuple[int, str]]:
    """The last piece alone, then each whole name that it ends, with the piece at which that starts."""
    yield end - 1, pieces[end - 1].strip()
    for start in reversed(range(end - 1)):
        name = ",".join(pieces[start:end]).strip()
        if len(name) > 2 * NAME_LIMIT:
            return
        if index[name]:
            yield start, name
