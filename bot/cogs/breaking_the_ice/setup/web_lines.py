"""Taking pasted text apart into lines of words, whichever app it was copied from."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from bot.games.text import tidy, without_unseen
from bot.ui.message.text import BARS, SPOILER

# A hyphen with no space round it is part of a word, as is a dash or a comma within a number.
_ARROW = re.compile(
    r"[-=–—]{0,3}(?<!>)>++|[→⇒⟶➔➜➝➞➡↳]\ufe0f?|:[*_]{0,3}(?!\S)|(?<!\S)--?(?!\S)|(?<!\d)[–—]|[–—](?!\d)"
)
_COMMA = re.compile(r"(?<!\d),|,(?!\d{1,3}\b)|[;，、；،]|(?<!\S)[/·•](?!\S)")
_SEPARATOR = re.compile(f"{_ARROW.pattern}|{_COMMA.pattern}")
_CELL_EDGE = re.compile(r"\t|(?<!\S)\|(?!\S)|(?<=\S) {3,}+")
# Word's bullets arrive as private-use characters, and as an "o" and a tab.
_BULLET = re.compile(
    r"(?:(?:[-*+–—]|\d{1,2}[.)]|\[[ xX]\])\s+|o\t|[•◦▪▫‣⁃·●○■□☐☑✓\uf0a7\uf0b7]\ufe0f?\s*){1,2}"
)
_NUMBER = re.compile(
    r"(?:\(?(\d{1,2}(?:\.\d{1,2}){0,5})(?:\.?[º°]|[.):]| ?[-–—] |\s)|([a-z]|[ivx]{2,4})[.)]\s)\s*"
)
_MARKDOWN = re.compile(r"^(?:```\w*$|[-=_*|: ]{3,}+$|>(?:>>)? |-# |\| )", re.MULTILINE)
_HEADING = re.compile(r"#{1,6} |\*\*(?=[^*]++\*\*$)")
_EMPHASIS = "*_` "
_CONTINUED_LINE = re.compile(rf"([,;，、；،>→]) *\n(?=\S)(?!{_BULLET.pattern})")
_MARGINS = str.maketrans("\u00a0\u202f\u2002\u2003\u2009\u3000│├└─", " " * 10)

# Where `quoted` put a zero-width space, a backslash escapes nothing and a quotation mark ends nothing.
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_QUOTATION = re.compile(r'(?<!\w)(?:“.{1,120}?”(?![”\u200b])|"[^"\n]{1,120}"|«[^»\n]{1,120}»)')
_MASK = re.compile(r"\0([0-9a-f]++)\0")
_REPEAT = re.compile(r" \[([2-9]|[12]\d)\]$")
_MISREAD = re.compile(r"""["“”«»|`]|^[*_#]|[*_.\]]$|[│├└─]""")


@dataclass(frozen=True)
class Typed:
    text: str
    nth: int = 1
    """Which of the words that read alike it is."""


@dataclass(frozen=True)
class Line:
    margin: int
    steps: list[list[Typed]]
    """The words of one step hang from the same word."""
    nesting: int = 0
    """What its bullet or number adds to its margin."""
    numbered: bool = False
    heading: bool = False
    arrows: bool = False

    @property
    def depth(self) -> tuple[int, int]:
        return self.margin, self.nesting

    @property
    def words(self) -> list[str]:
        return [word.text for step in self.steps for word in step]


def quoted(word: str, escaped: Callable[[str], str] = str) -> str:
    """`word`, so that `lines_of` reads it as one word, whether or not Discord has drawn it meanwhile."""
    safe = escaped(word).replace(backslash := escaped("\\"), f"{backslash}\u200b").replace("”", "”\u200b")
    misread = _MISREAD.search(word) or _SEPARATOR.search(word) or _BULLET.match(f"{word} ")
    return f"“{safe}”" if misread else safe


def unbulleted(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line


def lines_of(text: str, whole: Collection[str] = ()) -> list[Line]:
    """A line that is one of `whole` is a single word, whatever it holds."""
    text = "\n".join(quoted(row) if row in whole else row for row in text.splitlines())
    text = _QUOTATION.sub(lambda quotation: _masked(quotation[0]), _ESCAPE.sub(r"\1", text.replace("\0", "")))
    text = "\0".join(map(without_unseen, text.translate(_MARGINS).split("\0")))
    text = SPOILER.sub(_spoiler_for_each_word, _MARKDOWN.sub("", text)).rstrip()
    # A comma at the end of a line carries it on, unless even the last line has one.
    rows = (text if _COMMA.match(text[-1:]) else _CONTINUED_LINE.sub(r"\1", text)).splitlines()
    # "7 seas" is a word, unless the lines are numbered from 1.
    numbers = [number[1] or number[2] for row in rows if (number := _NUMBER.match(row.lstrip()))]
    numbered = len(numbers) > 1 and numbers[0] in ("1", "a")
    return _straightened([line for row in rows for line in _row(row, numbered=numbered) if line.steps])


def _row(row: str, *, numbered: bool) -> Iterator[Line]:
    content, nesting = row.strip(), 0
    indent = row[: len(row) - len(row.lstrip())]
    margin = len(indent.expandtabs(4))
    if heading := _HEADING.match(content):
        content = content[heading.end() :]
    if number := _NUMBER.match(content) if numbered else None:
        # Numbers may be aligned at their right.
        content, margin = content[number.end() :], margin - margin % 2
        nesting = 1 + (number[1].count(".") if number[1] else 1)
    elif bullet := _BULLET.match(content):
        content, nesting = content[bullet.end() :], 1 + (bullet[0][0] in "◦○o")
    elif "\t" in content:
        margin = 4 * indent.count("\t")
    is_heading = bool(heading) or content.rstrip(_EMPHASIS).endswith(":")
    # A spreadsheet's cell is indented by its column, so that it hangs from the nearest one to its left.
    for column, cell in enumerate(_CELL_EDGE.split(content)):
        for branch in _branches(cell):
            arrows = bool(_ARROW.search(branch))
            yield Line(margin + 4 * column, _steps(branch), nesting, bool(number), is_heading, arrows)


def _branches(cell: str) -> list[str]:
    """A line may hold several branches, each with arrows of its own."""
    for parts in (cell.split(" · "), _COMMA.split(cell)):
        if all(map(_ARROW.search, parts)) and len(parts) > 1:
            return parts
    return [cell]


def _steps(branch: str) -> list[list[Typed]]:
    """Between arrows, commas list words that branch together. Alone, they stand for arrows."""
    parts = (_ARROW if _ARROW.search(branch) else _COMMA).split(branch)
    if len(parts) > 1 and parts[-1].count(".") == 1:
        parts[-1] = parts[-1].removesuffix(".")
    steps = ([word for typed in _COMMA.split(part) if (word := _word(typed)).text] for part in parts)
    return [step for step in steps if step]


def _word(typed: str) -> Typed:
    typed, nth = typed.strip(_EMPHASIS), 1
    if repeat := _REPEAT.search(typed):
        typed, nth = typed[: repeat.start()], int(repeat[1])
    text = _MASK.sub(lambda mask: bytes.fromhex(mask[1]).decode(), typed)
    return Typed(tidy(text[1:-1] if _MASK.fullmatch(typed) else text), nth)


def _masked(quotation: str) -> str:
    """In a form that holds no separator and no markup."""
    return f"\0{without_unseen(quotation).encode().hex()}\0"


def _spoiler_for_each_word(spoiler: re.Match[str]) -> str:
    """A spoiler over several words becomes one over each, so that splitting uncovers none."""
    cells = (cell for line in spoiler[1].splitlines() for cell in _CELL_EDGE.split(line))
    words = (part.strip() for cell in cells for part in _SEPARATOR.split(cell))
    return ", ".join(f"{BARS}{word}{BARS}" for word in words if word)


def _straightened(lines: list[Line]) -> list[Line]:
    """One space before one line, where no other is indented, is a slip of the thumb."""
    least = min((line.margin for line in lines), default=0)
    stray = sum(line.margin - least for line in lines) == 1
    return [replace(line, margin=least) if stray else line for line in lines]
