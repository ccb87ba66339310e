"""Splitting what is too long for one message, in characters or in bytes, so that all of it is shown."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.language import tr
from bot.ui.message import limits, wire
from bot.ui.message.address import Address
from bot.ui.message.room import card_size, room_beside_rows
from bot.ui.message.screen import Button, Card, Field, Row, Screen
from bot.ui.message.text import as_label, clip, covered_by_line, cut_in_two, unlisted

T = TypeVar("T")

_CONTINUED = "\u200b"
_LEAST_ROOM = 200
"""Bytes, so that every page holds something."""
_TEXT_KEPT = 2500
"""Bytes. A message's plain text says what matters most, so its card is shortened first."""


def chunks(text: str, limit: int, room: int = 6000) -> list[str]:
    """`text` in pieces of at most `limit` characters and `room` bytes. The default leaves room for buttons.

    It is cut at line ends or else at spaces or a Chinese or Japanese full stop, and never inside an escape.
    """
    pieces, room = [], max(room, _LEAST_ROOM)
    if len(text) > wire.fitting(text, limit, room):
        text = covered_by_line(text)
    while len(text) > (most := wire.fitting(text, limit, room)):
        if (cut := text.rfind("\n", 1, most + 1)) > 0:
            piece, text = text[:cut], text[cut:].lstrip("\n ")
        else:
            piece, text = _cut_line(text, most)
        pieces.append(piece)
    return [piece for piece in (*pieces, text) if piece.strip()]


def _cut_line(text: str, limit: int) -> tuple[str, str]:
    """The rest of the line is still quoted or small if it was, and does not become a list."""
    cut = max(text.rfind(" ", limit // 2, limit + 1), text.rfind("。", limit // 2, limit) + 1)
    piece, rest = cut_in_two(text, cut or limit)
    style = next((style for style in ("> ", "-# ") if text.startswith(style)), "")
    line, newline, below = rest.lstrip(" ").partition("\n")
    return piece, (style + unlisted(line) + newline if line else "") + below


def pages(card: Card, room: int) -> list[Card]:
    """`card` as one or more that each fit an embed and `room` bytes. The first has the pictures."""
    frame = Card(as_label(card.title, limits.TITLE), footer=as_label(card.footer, 1024), colour=card.colour)
    first = replace(frame, picture=card.picture, thumbnail=card.thumbnail)
    letters, room = limits.EMBED - len(frame.title) - len(frame.footer), room - card_size(first)
    bodies = chunks(card.body, limits.BODY, room) or [""]
    held: list[tuple[str, list[Field]]] = [(body, []) for body in bodies]
    used, taken = len(bodies[-1]), wire.size(bodies[-1])
    for field in _short_fields(card, room):
        length, size = len(field.name) + len(field.value), wire.size(wire.field(field)) + 1
        is_full = used + length > letters or taken + size > room or len(held[-1][1]) == limits.FIELDS
        if is_full and used:
            held.append(("", []))
            used = taken = 0
        held[-1][1].append(field)
        used, taken = used + length, taken + size
    return [replace(frame if n else first, body=body, fields=fields) for n, (body, fields) in enumerate(held)]


def _short_fields(card: Card, room: int) -> Iterator[Field]:
    for field in card.fields:
        name = as_label(field.name, limits.FIELD_NAME)
        left = room - wire.size(wire.field(Field(name, "")))
        for index, value in enumerate(chunks(field.value, limits.FIELD_VALUE, left)):
            yield replace(field, name=_CONTINUED if index else name, value=value)


def messages(screen: Screen, most: int = limits.MESSAGE_BYTES) -> list[Screen]:
    """`screen` as consecutive messages of at most so many bytes. The last has the buttons and files."""
    rows, room = room_beside_rows(screen, most)
    *texts, text = chunks(screen.text, limits.TEXT, room) or [""]
    if screen.card and wire.size(text) > max(room // 2, room - card_size(screen.card)):
        texts, text = [*texts, text], ""
    first, *rest = pages(screen.card, room - wire.size(text)) if screen.card else [None]
    parts = [*(Screen(t) for t in texts), Screen(text, first), *(Screen(card=card) for card in rest)]
    parts[0] = replace(parts[0], ping=screen.ping)
    parts[-1] = replace(parts[-1], rows=rows, downloads=screen.downloads)
    return parts


def shortened(screen: Screen) -> Screen:
    """`screen` as one message, for which its longest texts are cut short."""
    parts, room, card = messages(screen), limits.BODY, screen.card
    while len(parts) > 1 and (room := room * 4 // 5) > 16:
        if card:
            fields = [replace(each, value=wire.clip_to_bytes(each.value, room)) for each in card.fields]
            card = replace(card, body=wire.clip_to_bytes(card.body, room), fields=fields[: limits.FIELDS])
        text = wire.clip_to_bytes(clip(screen.text, limits.TEXT), max(room, _TEXT_KEPT))
        parts = messages(replace(screen, text=text, card=card))
    return parts[-1]


def paged(screen: Screen, page: int, address: Callable[[int], Address]) -> Screen:
    """One page of `screen`, with a row of buttons to turn it if there are more."""
    if screen.card is None or len(messages(screen)) == 1:
        return screen
    widest = page_turner(998, 1000, address)  # So that every page is cut to the same room.
    (*rows, _), room = room_beside_rows(replace(screen, rows=[*screen.rows, widest]), limits.MESSAGE_BYTES)
    cards = pages(screen.card, room - wire.size(screen.text))
    page = clamped(page, len(cards))
    turner = [page_turner(page, len(cards), address)] if len(cards) > 1 else []
    return replace(screen, card=cards[page], rows=[*rows, *turner])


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
        Button(tr("◀ Back"), address(page - 1), disabled=page == 0),
        Button(tr("{count} of {total}", count=page + 1, total=total), address(page), disabled=True),
        Button(tr("More ▶"), address(page + 1), disabled=page == total - 1),
    ]
