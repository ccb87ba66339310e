"""A word web as text: how the bot writes one, and how it reads one that is pasted."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from bot.cogs.breaking_the_ice.setup.web_corrections import corrected
from bot.cogs.breaking_the_ice.setup.web_lines import Line, Typed, lines_of, quoted
from bot.games.breaking_the_ice.sheet import Character, Word, likeness
from bot.games.protocol import Refusal, Seat
from bot.games.text import NAME_LIMIT
from bot.ui.keepsake.speakers import mentions
from bot.ui.message.text import BARS, clip, plain, without_spoilers

_WEB = re.compile(r"(?i)\b(?:web|words?|toile|réseau|mots?|red|telaraña|palabras?|teia|rede|palavras?)\b")
_LABEL = re.compile(r"^([^:\n→“]{1,120}):[*_]{0,3}(?!\S)[^\S\n]*", re.MULTILINE)
_TITLE = re.compile(
    r"['’]s (?:word )?web\b|(?i:\bde (?:mots|palabras|palavras)\b"
    r"|^(?:my )?(?:word )?(?:web|words?|mots?|palabras?|palavras?)$)"
)


class _Web:
    """A web as far as it has been read or written, and the words that a name can mean by then."""

    def __init__(self, colour: str, words: Sequence[Word] = ()) -> None:
        self.words: list[Word] = []
        self.named: defaultdict[str, list[int | None]] = defaultdict(list)
        self._hanging: defaultdict[tuple[int | None, str], list[int]] = defaultdict(list)
        self._name(colour, None)
        for word in words:
            self.add(word)

    def add(self, word: Word) -> int:
        """Says how many such words hang in that place now."""
        alike = self._hanging[word.parent, likeness(word.text)]
        alike.append(len(self.words))
        self._name(word.text, len(self.words))
        self.words.append(word)
        return len(alike)

    def reach(self, typed: Typed, parent: int | None, by: Seat) -> int:
        """The word's place. It is added unless it hangs there already."""
        alike = self._hanging[parent, likeness(typed.text)]
        return alike[(self.add(Word(typed.text, parent, by)) if len(alike) < typed.nth else typed.nth) - 1]

    def _name(self, text: str, at: int | None) -> None:
        for name in {likeness(text), likeness(_short(text))}:
            self.named[name].append(at)


def web_words(character: Character, limit: int = NAME_LIMIT) -> str:
    """The web in Markdown. `read_web` reads it back, copied with its markup or without."""
    return _written(character, limit, plain, "**{}**", "*{}*")


def web_description(character: Character) -> str:
    """The same with no markup, for a picture's description."""
    web = tuple(replace(word, text=without_spoilers(word.text)) for word in character.web)
    return _written(
        Character(colour=without_spoilers(character.colour), web=web), NAME_LIMIT, str, "{}", "{}"
    )


def _written(character: Character, limit: int, escaped: Callable[[str], str], root: str, again: str) -> str:
    """A word that does not hang from the one before it starts again from its parent."""

    def shown(text: str, nth: int = 1) -> str:
        return f"{quoted(text, escaped)} [{nth}]" if nth > 1 else quoted(text, escaped)

    web, text = _Web(character.colour), root.format(shown(character.colour))
    for at, word in enumerate(character.web):
        if word.parent != (at - 1 if at else None):
            name = _short(character.colour if word.parent is None else web.words[word.parent].text)
            text += " · " + again.format(shown(name, web.named[likeness(name)].index(word.parent) + 1))
        brief = clip(word.text, limit)
        text += f" → {shown(brief, web.add(replace(word, text=brief)))}"
    return text


def _short(text: str) -> str:
    return text if BARS in text else clip(text, 12)


def words_in(text: str) -> tuple[str, ...]:
    """The words of a list that has line ends, commas or arrows between them."""
    return tuple(word for line in lines_of(text) for word in line.words)


def read_web(
    text: str, colour: str, by: Seat, earlier: Sequence[Word] = (), name: str = ""
) -> tuple[Word, ...]:
    """The web of the character called `name`: `earlier`, corrected by `text` or with its words added."""
    if earlier and text.splitlines() == [word.text for word in earlier]:  # As the form to reword it has it.
        return tuple(earlier)
    known = {colour, *(word.text for word in earlier)}
    lines = lines_of(_unlabelled(text, name), known)
    lines = _under_colour(_under_headings(_untitled(lines, name, {*map(likeness, known)})), colour)
    added = _grown(_Web(colour, earlier), lines, by)
    if not earlier:
        return added
    return corrected(earlier, _grown(_Web(colour), lines, by), added, is_list=_is_list(lines)) or added


def _unlabelled(text: str, name: str) -> str:
    """Without a label such as "Mara's web:"."""
    labels = [label for label in _LABEL.finditer(text) if _is_title(label[1].strip("*_# \u00a0\u202f"), name)]
    if len(labels) > 1:
        raise Refusal("That looks like more than one web. Paste one at a time.")
    return text[: labels[0].start()] + text[labels[0].end() :] if labels else text


def _untitled(lines: list[Line], name: str, known: Collection[str]) -> list[Line]:
    """A heading that names neither the character nor a web is one of the words."""
    if len(lines) < 2 or len(lines[0].words) > 1 or likeness(lines[0].words[0]) in known:
        return lines
    first, *rest = lines
    is_title = _is_title(first.words[0], name) or (first.heading and mentions(first.words[0], [name]))
    return rest if is_title else lines


def _under_headings(lines: list[Line]) -> list[Line]:
    """Where nothing is indented or bulleted, each line branches from the heading above it."""
    if len({line.depth for line in lines}) != 1 or not lines[0].heading:
        return lines
    return [line if line.heading else replace(line, nesting=line.nesting + 1) for line in lines]


def _under_colour(lines: list[Line], colour: str) -> list[Line]:
    """A list is a chain even with the colour over it, unless it is indented there and has no order."""
    if len(lines) < 2 or [*map(likeness, lines[0].words)] != [likeness(colour)] or not _is_list(lines[1:]):
        return lines
    branching = lines[1].margin > lines[0].margin and not lines[1].numbered
    return lines if branching else [replace(line, margin=0, nesting=0) for line in lines]


def _is_title(text: str, name: str) -> bool:
    return bool(_TITLE.search(text) or (name and (text == name or (name in text and _WEB.search(text)))))


def _is_list(lines: list[Line]) -> bool:
    """Whether the words are only listed, so that nothing says where they hang."""
    if len(lines) == 1:
        return not lines[0].arrows
    level = all(line.depth <= lines[0].depth and line.depth == lines[1].depth for line in lines[1:])
    return level and all(len(line.words) == 1 for line in lines)


def _grown(web: _Web, lines: list[Line], by: Seat) -> tuple[Word, ...]:
    """A plain list is a chain, and otherwise each line is a branch.

    A branch hangs from the line that it is indented under, or starts at a word that the web has already,
    or else hangs from the colour.
    """
    if _is_list(lines) and lines:
        lines = [Line(0, [step for line in lines for step in line.steps])]
    above: list[tuple[Line, int | None]] = []
    for line in lines:
        while above and above[-1][0].depth >= line.depth:
            above.pop()
        parent = above[-1][1] if above else len(web.words) - 1 if web.words and len(lines) == 1 else None
        (first, *others), steps = line.steps[0], line.steps
        if not above and not others and len(known := web.named[likeness(first.text)]) >= first.nth:
            parent, steps = known[first.nth - 1], steps[1:]
        for step in steps:
            *_, parent = [web.reach(word, parent, by) for word in step]
        above.append((line, parent))
    return tuple(web.words)
