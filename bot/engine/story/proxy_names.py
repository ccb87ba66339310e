"""Comparing the name on a proxy's message with a character's."""

import re
import unicodedata
from collections.abc import Iterator

from bot.games.names import folded

_DASH = re.compile(r" [-–—]")
_IN_NAMES = "'.,&- "
_LONGEST_NAME = 240
"""Folded. Discord allows 80 characters, and a Hangul syllable folds to three."""
# Discord refuses these words in a webhook's name, so PluralKit breaks them with a hair space. A stored claim
# may have a plain space there.
_BROKEN_WORD = re.compile(
    r"(?<=c)\s(?=lyde)|(?<=d)\s(?=iscord)|(?<=^h)\s(?=ere$)|(?<=^e)\s(?=veryone$)", re.IGNORECASE
)
_PRONOUNS = re.compile(r"\b(?:s?he|they|it|any|il|iel|el|ell?[ae])(?:/\w++)++")

# These three are run on a name's `_shape`.
_PART = re.compile(r"w[w .]*+")
_BRACKETED_TAG = re.compile(r"^\[[^\]]*+\] *+")
_ALL_IN_FRONT = re.compile(
    r"""
    ^[^w\[]*+ \[ (?=[^\]]*+ \] [^w]*+ $)               # Brackets hold the name only if nothing else could.
    | ^(?:
        \[ [^\]]*+ \]
        | (?: «[^«»w]*+ w [^«»]*+ » | ([^w\ .]) w [w\ .]*+ (?<=w) \1 )
          (?=[^w\[«|]*+ w)                             # «Tag» Ilse or *Tag* Ilse, but not «Ilse» | Tag.
        | « (?![^«»]*+ » \ *+ «)                       # Either of «Ilse» «Mara» could be the tag.
        | [^w\[«]
    )*
    """,
    re.VERBOSE,
)


def as_chosen(shown: str) -> str:
    """A proxy's name without what PluralKit adds, such as U+17B5 after a short or repeated one."""
    return _BROKEN_WORD.sub(lambda gap: gap[0].strip("\u200a"), shown).rstrip("\u200a\u17b5")


def proxy_key(name: str) -> str:
    """`name` folded, and with the words that PluralKit breaks made whole."""
    return _BROKEN_WORD.sub("", folded(name))


def readings(shown: str) -> Iterator[str]:
    """A proxy's name as its key, and then what is left of it without each thing that could be a tag.

    A tag after it starts at a bracket, bar, dash, emoji or other sign. A further word is not one: Mara Voss
    may be someone other than Mara. The fuller readings come first, so the closest name wins.
    """
    whole = proxy_key(shown)
    for name in dict.fromkeys([whole, _after(_BRACKETED_TAG, whole), _after(_ALL_IN_FRONT, whole)]):
        yield name
        for end in range(min(len(name) - 1, _LONGEST_NAME), 0, -1):
            if _is_sign(name[end]) or _DASH.match(name, end):
                yield name[:end].rstrip()


def rivals(shown: str, reading: str) -> set[str]:
    """The parts of a proxy's name that could be meant instead of one of its `readings`.

    There are none if that comes first, or straight after a tag in brackets.
    """
    name = proxy_key(shown)
    if name.startswith(reading) or _after(_BRACKETED_TAG, name).startswith(reading):
        return set()
    return {name[part.start() : part.end()].rstrip() for part in _PART.finditer(_shape(name))}


def _after(front: re.Pattern[str], name: str) -> str:
    found = front.match(_shape(name))
    return (found and name[found.end() :]) or name


def _shape(name: str) -> str:
    """A character for each of `name`'s, which says what sort it is. Pronouns are never the name."""
    name = _PRONOUNS.sub(lambda pronouns: "/" * len(pronouns[0]), name[:_LONGEST_NAME])
    return "".join(map(_sort_of, _DASH.sub(" |", name)))


def _sort_of(letter: str) -> str:
    """Plain brackets mostly hold a tag, and ornamental ones a name. Any other sign stands for itself."""
    if not _is_sign(letter):
        return letter if letter == " " else "." if letter in _IN_NAMES else "w"
    if letter in "[({<>})]":
        return "[" if letter in "[({<" else "]"
    return {"Ps": "«", "Pi": "«", "Pe": "»", "Pf": "»"}.get(unicodedata.category(letter), letter)


def _is_sign(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "PS" and letter not in _IN_NAMES
