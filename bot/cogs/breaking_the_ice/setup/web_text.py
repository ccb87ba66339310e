"""Reading a word web from the ways in which people write one down."""

import re
from collections.abc import Sequence

from bot.cogs.breaking_the_ice.couple import excerpt
from bot.games.breaking_the_ice.sheet import Character, Word, likeness
from bot.games.protocol import Seat
from bot.games.text import NAME_LIMIT, tidy
from bot.ui.message.text import BARS, SPOILER, plain

_ARROW = re.compile(r"[-=–—]{0,3}(?<!>)>++|[→⇒⟶➔➜➝➞➡↳]\ufe0f?|:(?!\S)")
# A comma between digits is part of a number.
_COMMA = re.compile(r"(?<!\d),|,(?!\d{3})|[;，、；،]")
_SEPARATOR = re.compile(f"{_ARROW.pattern}|{_COMMA.pattern}")
# A bullet or a number, a checkbox, or both. Word's bullets arrive as private-use characters.
_BULLET = re.compile(r"(?:(?:[-*+–—]|\d{1,2}[.)]|\[[ xX]\])\s+|[•◦▪▫‣⁃·●○■□☐☑✓\uf0a7\uf0b7]\ufe0f?\s*){1,2}")
_HEADING = re.compile(r"^#{1,6} ")
_CONTINUED_LINE = re.compile(rf"({_SEPARATOR.pattern})(?<!:)[^\S\n]*\n(?=\S)(?!{_BULLET.pattern})")


def web_words(character: Character, limit: int = NAME_LIMIT) -> str:
    """The web in words. A word that does not hang from the one before it starts again from its parent."""
    text = f"**{plain(character.colour)}**"
    for at, word in enumerate(character.web):
        if word.parent != (at - 1 if at else None):
            parent = character.colour if word.parent is None else character.web[word.parent].text
            text += f" · *{excerpt(parent, 12)}*"
        text += f" → {excerpt(word.text, limit)}"
    return text


def words_in(text: str) -> tuple[str, ...]:
    """The words of a list that has line ends, commas or arrows between them."""
    return tuple(word for _, steps in _lines(text) for step in steps for word in step)


def unbulleted(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line


def read_web(text: str, colour: str, by: Seat, earlier: Sequence[Word] = ()) -> tuple[Word, ...]:
    """`earlier`, with the words of `text` added.

    A plain list is a chain. Otherwise each line is a branch: it hangs from the line that it is indented
    under, or starts at a word that the web has already, or else hangs from the colour.
    """
    web, lines = list(earlier), _lines(text)
    if len({indent for indent, _ in lines}) == 1 and all(sum(map(len, steps)) == 1 for _, steps in lines):
        lines = [(0, [step for _, steps in lines for step in steps])]
    above: list[tuple[int, int | None]] = []
    known: dict[str, int | None] = {likeness(word.text): at for at, word in enumerate(web)}
    for indent, steps in lines:
        above = [(margin, end) for margin, end in above if margin < indent]
        parent = above[-1][1] if above else len(web) - 1 if web and len(lines) == 1 else None
        known[likeness(colour)] = None
        if not above and len(steps[0]) == 1 and (first := likeness(steps[0][0])) in known:
            parent, steps = known[first], steps[1:]
        for step in steps:
            known |= {likeness(word): at for at, word in enumerate(step, len(web))}
            web += [Word(word, parent, by) for word in step]
            parent = len(web) - 1
        above.append((indent, parent))
    return tuple(web)


def _lines(text: str) -> list[tuple[int, list[list[str]]]]:
    """Each line's indent and its steps. The words of one step hang from the same word."""
    text = SPOILER.sub(_spoiler_for_each_word, "\n".join(text.expandtabs(4).splitlines()))
    found = []
    for line in _CONTINUED_LINE.sub(r"\1", text).splitlines():
        indent, content = len(line) - len(line.lstrip()), _HEADING.sub("", tidy(line))
        if bullet := _BULLET.match(content):
            indent, content = indent + 1, content[bullet.end() :]
        # Between arrows, commas list words that branch together. Alone, they stand for arrows.
        parts = _parts(content, _ARROW if _ARROW.search(content) else _COMMA)
        if steps := [step for part in parts if (step := _parts(part, _COMMA))]:
            found.append((indent, steps))
    return found


def _spoiler_for_each_word(spoiler: re.Match[str]) -> str:
    """A spoiler over several words becomes one over each, so that splitting uncovers none."""
    return ", ".join(
        f"{BARS}{part}{BARS}" for line in spoiler[1].splitlines() for part in _parts(line, _SEPARATOR)
    )


def _parts(text: str, between: re.Pattern[str]) -> list[str]:
    return [part for typed in between.split(text) if (part := tidy(typed))]
