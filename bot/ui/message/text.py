"""Keeping what users typed as text. Everything of theirs passes through `plain` on its way to a message."""

import re

from bot.games.text import tidy
from bot.language import Text, tr
from bot.ui.message.mentions import readable

BARS = "||"
SPOILER = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)

# Markup anywhere; the colons and dots that make links and emoji.
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]]|:(?=\S)|(?<=\w)\.(?=\w)")
# Where a backslash stops a line from being a list. A bare "1." counts, as our own words may follow it.
_LIST = re.compile(r"^(?=[-+])|^\d+(?=\.(?: |$))", re.MULTILINE)


def plain(text: str) -> str:
    """`text`, escaped so that it pings nobody and forms no link, mention or markup, apart from its spoilers.

    Escaping can double its length. Button labels, menu options, footers and form titles show no markup,
    so they take text unescaped.
    """
    text = readable(tidy(text, lines=True))  # Release 1.0.0 stored codes as they came.
    if BARS not in text:
        return unlisted(_escaped(text))
    parts = enumerate(SPOILER.split(text))
    return unlisted("".join(_covered(_escaped(part)) if n % 2 else _escaped(part) for n, part in parts))


def verbatim(text: str) -> str:
    """As `plain`, but codes and bars show as they were typed: for giving text back to its own writer."""
    return unlisted(_escaped(tidy(text, lines=True)))


def without_spoilers(text: str) -> str:
    """For wherever Discord cannot cover words: labels, menus, titles, footers, pictures and thread names."""
    return SPOILER.sub(lambda _: tr("(spoiler)"), text) if BARS in text else text


def as_label(text: str, limit: int) -> str:
    """`text` for a place that covers no spoiler and holds `limit` characters."""
    if len(text) <= limit and "<" not in text and "|" not in text:  # A panel has a hundred, nearly all so.
        return text
    return clip(without_spoilers(readable(text)), limit)


def covered_by_line(text: str) -> str:
    """`text` with no spoiler that spans lines, so that its lines can be taken apart."""
    return SPOILER.sub(lambda spoiler: _covered(spoiler[1]), text)


def _covered(text: str) -> str:
    return "\n".join(f"{BARS}{line}{BARS}" if line else "" for line in text.split("\n"))


def _escaped(text: str) -> str:
    # A function, since Python 3.11 expands a template several times more slowly.
    return _MARKUP.sub(lambda markup: f"\\{markup[0]}", text).replace("@", "@\u200b")


def unlisted(text: str) -> str:
    """`text`, with no line that starts a list."""
    return _LIST.sub(r"\g<0>\\", text)


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def labelled(label: str | Text, value: str | Text) -> str:
    return tr("{label}: {value}", label=label, value=value)


def in_quotes(text: str) -> str:
    return tr("“{text}”", text=text)


def quote(text: str) -> str:
    return "\n".join(f"> {line}" for line in plain(text).splitlines())


def quote_from(label: str, text: str) -> str:
    """A quotation that opens with `label`, which is Markdown."""
    return "> " + labelled(label, quote(text).removeprefix("> "))


def clip(text: str, limit: int) -> str:
    """A spoiler that is cut short stays covered."""
    if len(text) <= limit:
        return text
    end, closing = limit - 1, ""
    if spoiler := _spoiler_across(text, end):
        end -= len(BARS)
        end, closing = (end, BARS) if end > spoiler.start(1) else (spoiler.start(), "")
    return text[:end].rstrip("\\ ") + "…" + closing


def cut_in_two(line: str, at: int) -> tuple[str, str]:
    """`line`, cut at or before `at`. No escape is split, and a spoiler stays covered on both sides."""
    spoiler = _spoiler_across(line, at)
    if spoiler and spoiler.start() >= at // 2:
        return line[: spoiler.start()], line[spoiler.start() :]
    bars = BARS if spoiler else ""
    if spoiler:
        at = max(line.rfind(" ", at // 2 + len(BARS), at - 1), 0) or at - len(BARS)
    at -= (at - len(line[:at].rstrip("\\"))) % 2
    return line[:at] + bars, bars + line[at:]


def _spoiler_across(text: str, at: int) -> re.Match[str] | None:
    spoiler = next((found for found in SPOILER.finditer(text) if found.end() > at), None)
    return spoiler if spoiler and spoiler.start() < at else None
