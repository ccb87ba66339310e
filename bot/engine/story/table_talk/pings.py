"""Pings, as Discord's codes or as the names that a stored text has for them."""

import re
from collections.abc import Collection

_CODE_OR_NAME = re.compile(
    r"<@[!&]?[0-9]{1,20}>"
    r"|@(?:[\w'’-]|\.(?=\w)){1,32}+"
    r"(?: (?:(?:the|of|de|del|da|la|le|van|von) )?[A-ZÀ-ÞА-ЯЁ][\w'’-]{1,31}+){0,3}"
)
_BETWEEN = re.compile(r"[ ,?^]*+")


def after_pings(line: str, names: Collection[str]) -> str:
    """What follows the pings that open `line`. A name that is not among `names` goes by its capitals."""
    if not line.startswith(("@", "<@")):
        return line
    line, position = line.replace("\\", ""), 0
    while end := _end_of_ping(line, position, names):
        position = gap.end() if (gap := _BETWEEN.match(line, end)) else end
    return line[position:]


def _end_of_ping(line: str, start: int, names: Collection[str]) -> int:
    """0 if none starts there."""
    ends = (start + 1 + len(name) for name in names if name and line.startswith(f"@{name}", start))
    known = max((end for end in ends if not line[end : end + 1].isalnum()), default=0)
    return known or (ping.end() if (ping := _CODE_OR_NAME.match(line, start)) else 0)
