"""Splitting what is too long for one message, so that everything displays whole."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from bot.ui import limits
from bot.ui.address import Address
from bot.ui.screen import Button, Card, Field, Screen
from bot.ui.text import clip, unlisted

_CONTINUED = "\u200b"


def chunks(text: str, limit: int) -> list[str]:
    """`text` in pieces of at most `limit`, cut at line ends or else at spaces, never inside an escape."""
    pieces = []
    while len(text) > limit:
        if (cut := text.rfind("\n", 1, limit + 1)) > 0:
            piece, text = text[:cut], text[cut:].lstrip("\n ")
        else:
            piece, text = _cut_line(text, limit)
        pieces.append(piece)
    return [piece for piece in (*pieces, text) if piece.strip()]


def _cut_line(text: str, limit: int) -> tuple[str, str]:
    """The rest of the line is still quoted or small if it was, and does not become a list."""
    cut = text.rfind(" ", limit // 2, limit + 1)
    if cut < 0:
        cut = limit - (limit - len(text[:limit].rstrip("\\"))) % 2
    style = next((style for style in ("> ", "-# ") if text.startswith(style)), "")
    line, newline, below = text[cut:].lstrip(" ").partition("\n")
    return text[:cut], (style + unlisted(line) + newline if line else "") + below


def pages(card: Card) -> list[Card]:
    """`card` as one or more that each fit an embed. The first has the picture."""
    frame = Card(clip(card.title, limits.TITLE), footer=clip(card.footer, 1024), colour=card.colour)
    room = limits.EMBED - len(frame.title) - len(frame.footer)
    result = [replace(frame, body=body) for body in chunks(card.body, limits.BODY) or [""]]
    for field in _short_fields(card):
        page = result[-1]
        used = len(page.body) + sum(len(f.name) + len(f.value) for f in (*page.fields, field))
        if used > room or len(page.fields) == limits.FIELDS:
            result.append(replace(frame, fields=(field,)))
        else:
            result[-1] = replace(page, fields=(*page.fields, field))
    result[0] = replace(result[0], picture=card.picture)
    return result


def _short_fields(card: Card) -> Iterator[Field]:
    for field in card.fields:
        for index, value in enumerate(chunks(field.value, limits.FIELD_VALUE)):
            yield Field(_CONTINUED if index else clip(field.name, limits.FIELD_NAME), value, field.inline)


def messages(screen: Screen) -> list[Screen]:
    """`screen` as consecutive messages. The last has the buttons and files."""
    *texts, text = chunks(screen.text, limits.TEXT) or [""]
    first, *rest = pages(screen.card) if screen.card else [None]
    parts = [*(Screen(t) for t in texts), Screen(text, first), *(Screen(card=card) for card in rest)]
    parts[0] = replace(parts[0], ping=screen.ping)
    parts[-1] = replace(parts[-1], rows=screen.rows, downloads=screen.downloads)
    return parts


def paged(screen: Screen, page: int, address: Callable[[int], Address]) -> Screen:
    """One page of `screen`, with a row of buttons to turn it if there are more."""
    cards = pages(screen.card) if screen.card else []
    if len(cards) < 2:
        return screen
    page = min(max(page, 0), len(cards) - 1)
    return replace(screen, card=cards[page], rows=[*screen.rows, page_turner(page, len(cards), address)])


def page_turner(page: int, total: int, address: Callable[[int], Address]) -> list[Button]:
    return [
        Button("◀ Back", address(page - 1), disabled=page == 0),
        Button(f"{page + 1} of {total}", address(page), disabled=True),
        Button("More ▶", address(page + 1), disabled=page == total - 1),
    ]
