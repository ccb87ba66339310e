"""The log, page by page, and each player's dice against chance."""

import asyncio
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bot.engine.events import Entry, standing
from bot.engine.sight import log_seen, table_seen, viewpoint
from bot.engine.table import Table
from bot.games.protocol import Seat
from bot.ui import limits, table_words
from bot.ui.address import to
from bot.ui.call import Call
from bot.ui.paging import chunks, page_turner, paged
from bot.ui.presenter import Presenter
from bot.ui.routes import Routes
from bot.ui.screen import Button, Card, Field, Row, Screen
from bot.ui.text import count, plain

routes = Routes()

_PAGE = 1400
"""Characters: about a phone's screen."""
_FACES_A_ROW = 6
_NEW_SITTING = 3 * 3600
_QUOTE_END = re.compile(r"^> .*\n(?!> )", re.MULTILINE)
"""A blank line goes after it, or the next move would seem to be part of the quotation."""


async def seen_by_caller(call: Call, table: Table[Any]) -> tuple[Table[Any], list[Entry]]:
    seat, entries = viewpoint(table, call.actor.user_id), await call.engine.log(table, last=table.version)
    return table_seen(table, seat), await asyncio.to_thread(log_seen, table, entries, seat)


@routes.handler("table.log")
async def show(call: Call, page: int | None = None, _button: str = "") -> None:
    """Opens at the newest page. `_button` only tells apart two buttons that lead to one page."""
    table, entries = await seen_by_caller(call, await call.table(ended=True))
    pages = await asyncio.to_thread(log_pages, call.presenter(table), table, entries)
    last = len(pages) - 1
    page = last if page is None else min(max(page, 0), last)
    buttons = [Button("Dice against chance", to("table.tally", table), emoji="🎲")]
    rows: list[Row] = [buttons]
    if last:
        rows.insert(0, page_turner(page, len(pages), lambda number: to("table.log", table, number)))
        jump = (0, "Start") if page else (last, "Latest")
        buttons.append(Button(jump[1], to("table.log", table, jump[0], "jump")))
    await call.reply.view(Screen(card=Card("📜 The log", pages[page]), rows=rows))


@routes.handler("table.tally")
async def tally(call: Call, page: int = 0) -> None:
    table, entries = await seen_by_caller(call, await call.table(ended=True))
    screen = Screen(
        card=tally_card(table, entries), rows=[[Button("The log", to("table.log", table), emoji="📜")]]
    )
    await call.reply.view(paged(screen, page, lambda number: to("table.tally", table, number)))


def log_pages(presenter: Presenter, table: Table[Any], entries: Sequence[Entry]) -> list[str]:
    """Filled from the end, as the log opens there. Each starts with its date, and with a whole move."""
    pages: list[list[tuple[int, str]]] = []
    room = 0
    for at, text in reversed(list(_moves(presenter, table, entries))):
        if len(text) > room:
            pages.append([])
            room = _PAGE
        pages[-1].append((at, text))
        room -= len(text) + 1
    dated = (_QUOTE_END.sub("\\g<0>\n", "\n".join(_dated(reversed(page)))) for page in reversed(pages))
    return [part for page in dated for part in chunks(page, limits.BODY)] or ["Nothing has happened yet."]


def _moves(presenter: Presenter, table: Table[Any], entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
    stands = {entry.version for entry in standing(entries)}
    for entry in entries:
        mark = "" if entry.version in stands else "*(undone)* "
        told = (table_words.tell(presenter, table, entry, event) for event in entry.events)
        if text := "\n".join(mark + line for line in told if line):
            yield entry.at, text


def _dated(moves: Iterable[tuple[int, str]]) -> Iterator[str]:
    previous = None
    for at, text in moves:
        if previous is None or at - previous > _NEW_SITTING:
            yield f"**<t:{at}:f>**"
        previous = at
        yield text


def tally_card(table: Table[Any], entries: Sequence[Entry]) -> Card:
    # A die that is undone and rolled again is one die.
    dice = {(entry.seed_hash, roll.purpose, roll.sides): roll for entry in entries for roll in entry.rolls}
    faces: defaultdict[Seat, defaultdict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for roll in dice.values():
        faces[roll.seat][roll.sides][roll.face] += 1
    fields = [
        Field(plain(table.name_at(seat)), "\n".join(_die(*pair) for pair in sorted(by_sides.items())))
        for seat, by_sides in sorted(faces.items())
    ]
    footer = "A few dozen dice stray far from the average. Rolls that are hidden from you are left out."
    return Card("🎲 Dice against chance", "" if fields else "No die has been rolled yet.", fields, footer)


def _die(sides: int, faces: Counter[int]) -> str:
    rolled = faces.total()
    mean = sum(face * times for face, times in faces.items()) / rolled
    lines = [f"**d{sides}**, {count(rolled, 'roll')}, average {mean:.1f} (chance: {(sides + 1) / 2:.1f})"]
    for first in range(1, sides + 1, _FACES_A_ROW):
        row = range(first, min(first + _FACES_A_ROW, sides + 1))
        lines.append(f"`face {''.join(f'{face:4}' for face in row)}`")
        lines.append(f"`times{''.join(f'{faces[face]:4}' for face in row)}`")
    return "\n".join([*lines, f"Chance expects {rolled / sides:.1f} of each."])
