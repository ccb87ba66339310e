"""Finding characters by what someone typed."""

import unicodedata
from collections.abc import Sequence

from bot.games.protocol import Refusal
from bot.games.text import tidy
from bot.games.two_dice.character import Character

# Apostrophes of every style, and the letters whose accent Unicode does not split off.
_ALIKE = str.maketrans(
    dict.fromkeys("’‘‛`´ʼʻʹ′＇", "'")
    | {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
)


def folded(name: str) -> str:
    """`name` without its case, accents or style of apostrophe."""
    letters = unicodedata.normalize("NFKD", tidy(name).casefold().translate(_ALIKE))
    # Only the accents of Latin, Greek and Cyrillic go: other scripts spell with their marks.
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f").casefold()


def handle(character: Character) -> str:
    """What menus send for a character, since it survives a change of name."""
    return f"#{character.id}"


def matching(characters: Sequence[Character], typed: str) -> list[Character]:
    """Those that `typed` names exactly: one character, or a group of like NPCs."""
    wanted = folded(typed)
    return (
        [c for c in characters if handle(c) == wanted]
        or [c for c in characters if folded(c.label) == wanted]
        or [c for c in characters if folded(c.who.name) == wanted]
    )


def find(characters: Sequence[Character], typed: str) -> list[Character]:
    """The character or group that `typed` names, or else the one with a word that starts that way."""
    wanted = f" {folded(typed)}"
    if wanted[-1].isdigit():  # With Goblin 1 gone, that name must not reach Goblin 10.
        wanted += " "
    found = matching(characters, typed) or [c for c in characters if wanted in f" {folded(c.label)} "]
    if not found:
        raise Refusal(f"Nobody in play is called “{typed[:60]}”. /character list shows who is.")
    if len(found) > 1 and not (len({c.who.name for c in found}) == 1 and all(c.who.npc for c in found)):
        some = ", ".join(character.label for character in found[:5])
        raise Refusal(f"“{typed[:60]}” could be {some}. Type more of the name, or pick it from the list.")
    return found


def find_all(characters: Sequence[Character], typed: str) -> tuple[int, ...]:
    """The ids for names on separate lines or between commas. A name may hold a comma itself."""
    ids: list[int] = []
    for line in typed.splitlines():
        names = [line] if matching(characters, line) else [name for name in line.split(",") if name.strip()]
        ids += [character.id for name in names for character in find(characters, name.strip())]
    return tuple(dict.fromkeys(ids))
