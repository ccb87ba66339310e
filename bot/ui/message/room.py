"""How many of a message's bytes are left for its words, once its buttons and menus have theirs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.ui.message import wire
from bot.ui.message.screen import Button, Card, Chooser, Menu, Option, Row, Screen
from bot.ui.message.text import as_label

_FRAME = 400
"""Bytes: every message's keys and flags, and the line of text that a bare card is given."""
_A_PING, _A_FILE = 24, 100
_BRIEFER = ((100, 40), (100, 0), (50, 0), (30, 0), (16, 0), (8, 0))
"""The characters that a label and its hint keep, at each try."""


def card_size(card: Card) -> int:
    pictures = filter(None, (card.picture, card.thumbnail))
    files = sum(_A_FILE + 2 * wire.size(each.filename) + wire.size(wire.alt_text(each)) for each in pictures)
    return wire.size(wire.embed(card)) + files


def room_beside_rows(screen: Screen, most: int) -> tuple[Sequence[Row], int]:
    """Its rows, and the bytes that they leave. If all does not fit, they are cut to half of the message."""
    files = sum(_A_FILE + wire.size(each.filename) for each in screen.downloads)
    room, rows = most - _FRAME - _A_PING * len(screen.ping) - files, screen.rows
    taken = wire.size(wire.components(rows))
    if taken > room // 2:
        words = wire.size(screen.text) + (card_size(screen.card) if screen.card else 0)
        for label, hint in _BRIEFER:
            if taken <= max(room // 2, room - words):
                break
            rows = [_briefer_row(row, label, hint) for row in screen.rows]
            taken = wire.size(wire.components(rows))
    return rows, room - taken


def _briefer_row(row: Row, label: int, hint: int) -> Row:
    if isinstance(row, Menu | Chooser):
        options: Any = [_briefer(each, label, hint) for each in row.options]
        return replace(row, options=options)
    return row


def _briefer(choice: Button | Option, label: int, hint: int) -> Button | Option:
    return replace(
        choice, label=as_label(choice.label, label), hint=as_label(choice.hint, hint) if hint else ""
    )
