"""Splitting what is too long for one message, so that everything displays whole."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.ui.message import limits
from bot.ui.message.address import Address
from bot.ui.message.screen import Button, Card, Field, Row, Screen
from bot.ui.message.text import as_label, covered_by_line, cut_in_two, unlisted

T = TypeVar("T")

_CONTINUED = "\u200b"


def chunks(text: str, limit: int) -> list[str]:
    """`text` in pieces of at most `limit`, cut at line ends or else at spaces, never inside an escape."""
    pieces = []
    if len(text) > limit:
        text = covered_by_line(text)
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
    piece, rest = cut_in_two(text, limit if cut < 0 else cut)
    style = next((style for style in ("> ", "-# ") if text.startswith(style)), "")
    line, newline, below = rest.lstrip(" ").partition("\n")
    return piece, (style + unlisted(line) + newline if line else "") + below


def pages(card: Card) -> list[Card]:
    """`card` as one or more that each fit an embed. The first has the pictures."""
    frame = Card(as_label(card.title, limits.TITLE), footer=as_label(card.footer, 1024), colour=card.colour)
    room = limits.EMBED - len(frame.title) - len(frame.footer)
    result = [replace(frame, body=body) for body in chunks(card.body, limits.BODY) or [""]]
    for field in _short_fields(card):
        page = result[-1]
        used = len(page.body) + sum(len(f.name) + len(f.value) for f in (*page.fields, field))
        if used > room or len(page.fields) == limits.FIELDS:
            result.append(replace(frame, fields=(field,)))
        else:
            result[-1] = replace(page, fields=(*page.fields, field))
    result[0] = replace(result[0], picture=card.picture, thumbnail=card.thumbnail)
    return result


def _short_fields(card: Card) -> Iterator[Field]:
    for field in card.fields:
        for index, value in enumerate(chunks(field.value, limits.FIELD_VALUE)):
            yield Field(_CONTINUED if index else as_label(field.name, limits.FIELD_NAME), value, field.inline)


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
    page = clamped(page, len(cards))
    return replace(screen, card=cards[page], rows=[*screen.rows, page_turner(page, len(cards), address)])


def clamped(page: int, total: int) -> int:
    """The nearest page that exists. An old button may name one that has gone."""
    return max(0, min(page, total - 1))


def one_page(
    items: Sequence[T], page: int, address: Callable[[int], Address], size: int = limits.OPTIONS
) -> tuple[Sequence[T], list[Row]]:
    """A page of `items`, and a row to turn it if there are more."""
    total = math.ceil(len(items) / size)
    page = clamped(page, total)
    return items[page * size :][:size], [page_turner(page, total, address)] if total > 1 else []


def page_turner(page: int, total: int, address: Callable[[int], Address]) -> list[Button]:
    return [
        Button("◀ Back", address(page - 1), disabled=page == 0),
        Button(f"{page + 1} of {total}", address(page), disabled=True),
        Button("More ▶", address(page + 1), disabled=page == total - 1),
    ]
