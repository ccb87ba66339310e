"""Keeping what users typed as text. Everything of theirs passes through `plain` on its way to a message."""

import re
from collections.abc import Iterable

from bot.games.text import tidy

# Markup anywhere; the colons and dots that make links and emoji.
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]]|:(?=\S)|(?<=\w)\.(?=\w)")
# Where a backslash stops a line from being a list. A bare "1." counts, as our own words may follow it.
_LIST = re.compile(r"^(?=[-+])|^\d+(?=\.(?: |$))", re.MULTILINE)


def plain(text: str) -> str:
    """`text`, escaped so that it pings nobody and forms no markup, link or mention. Up to twice as long.

    Button labels, menu options, footers and form titles show no markup, so they take text unescaped.
    """
    return unlisted(_MARKUP.sub(r"\\\g<0>", tidy(text, lines=True))).replace("@", "@\u200b")


def unlisted(text: str) -> str:
    """`text`, with no line that starts a list."""
    return _LIST.sub(r"\g<0>\\", text)


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def quote(text: str) -> str:
    return "\n".join(f"> {line}" for line in plain(text).splitlines())


def clip(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return text[: limit - 1].rstrip("\\ ") + "…"


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last
