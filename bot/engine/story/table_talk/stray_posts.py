"""Talk that only a chat post can be: a command, a ping or a GIF alone, or a remark in or before brackets."""

import re
from collections.abc import Collection, Iterator

from bot.engine.story.table_talk.commands import is_command
from bot.engine.story.table_talk.cutting import Span
from bot.engine.story.table_talk.guessing import reads_as_chat
from bot.engine.story.table_talk.pings import after_pings

_SHORT = 150
"""Characters."""
_LINE = re.compile(r"\S.*")
_ANY_MARK = re.compile(r"[)）@/]")
"""Every remark, ping and link has one of these."""
_MARKUP = "*_~| \t"
_GIFS = re.compile(
    r"(?:<?https?://(?:(?:[\w-]{1,20}\.)?(?:(?:tenor|giphy|klipy|gfycat|gifer)\.com?|gph\.is)/\S*+"
    r"|[^\s?]{1,500}\.gifv?(?:\?\S*+|>)?)(?: ++|\Z))++",
    re.IGNORECASE,
)
_PROXY_EDIT = re.compile(r"(?:pk[;!] ?|tul!)e(?:dit)?\s", re.IGNORECASE)
_REMARK = re.compile(r"[(（]((?:[:;=][-']?[()](?!\Z)|[(（][^()（）]*+[)）]|[^()（）])*+)[)）][ *_~|]*+")
_AFTER_REMARK = re.compile(r"(?::\w++:|[^\w\"“”—–])*+")
_SMILE = re.compile(r"(?:[:;=：^][-']?|\b[xX8B])\){2,9}\Z|[а-яёіїє]", re.IGNORECASE)
_TOLD = re.compile(r"[*\"“«「\1]|\A[—–-]")


def stray_talk(text: str, names: Collection[str]) -> Iterator[Span]:
    if not _ANY_MARK.search(text) and not any(is_command(line.strip()) for line in text.split("\n")):
        return
    if _PROXY_EDIT.match(text) or _is_remark(text, names):
        yield 0, len(text)
        return
    lines = list(_LINE.finditer(text))
    told = [line for line in lines if not _stands_alone(line[0].rstrip(), names)]
    if text.count(")") > text.count("(") + 1:
        while told and _closes_an_aside(told[-1][0].rstrip(), is_alone=len(told) == 1):
            told.pop()
    if all(_remarks_in(line[0], names) for line in told):
        told = [line for line in told if not _is_remark(line[0], names)]
    yield from sorted({line.span() for line in lines} - {line.span() for line in told})


def _stands_alone(line: str, names: Collection[str]) -> bool:
    bare = _bare(line)
    rest = after_pings(bare, names)
    is_ping = bool(bare) and not (rest and after_pings(line, names))
    return is_ping or is_command(after_pings(line, names)) or bool(_GIFS.fullmatch(rest))


def _bare(line: str) -> str:
    return line.removeprefix("> ").removeprefix("-# ").strip(_MARKUP)


def _is_remark(text: str, names: Collection[str]) -> bool:
    """Whether it is all in brackets, and all of it reads as chat."""
    remarks = _remarks_in(text, names)
    return bool(remarks) and all(reads_as_chat(after_pings(each.strip(), names) or "@") for each in remarks)


def _remarks_in(text: str, names: Collection[str]) -> list[str]:
    """What its brackets hold, if it has nothing outside them but pings and emoji."""
    text, remarks, position = after_pings(_bare(text), names).lstrip(_MARKUP), [], 0
    while remark := _REMARK.match(text, position):
        remarks.append(remark[1])
        position = remark.end()
    rest = after_pings(text[position:], names)
    return remarks if _AFTER_REMARK.fullmatch(rest) and "(" not in rest else []


def _closes_an_aside(line: str, *, is_alone: bool) -> bool:
    """Many leave off the opening brackets. But after Cyrillic, or a pair of eyes, `))` is a smile."""
    if len(line) > _SHORT or not line.endswith("))") or _SMILE.search(line) or _TOLD.search(line):
        return False
    return is_alone or reads_as_chat(line[:-2])
