"""One move as the log tells it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from bot.engine.events import Ended, Entry, TableEvent, game_events
from bot.engine.table import Table
from bot.language import tr
from bot.ui.message.paging import chunks
from bot.ui.message.text import covered_by_line
from bot.ui.panel import table_words
from bot.ui.panel.presenter import Presenter

_LONGEST_PIECE = 3000
"""A longer move takes several pages. The rest of an embed is for a piece's date and marks."""
MOST_LINES = 60
"""Of a page, since each may need a mark."""
_LINE_START = re.compile(r"^(?:> |-# )?+(?=.)", re.MULTILINE)
"""The mark goes inside a quotation or small print, which must open its line."""


def told(presenter: Presenter, table: Table[Any], entry: Entry) -> str:
    return "\n".join(filter(None, (table_words.tell(presenter, table, entry, e) for e in entry.events)))


def in_parts(presenter: Presenter, table: Table[Any], entry: Entry) -> Iterator[tuple[str, bool]]:
    """A move's text in parts that each fit a page, with whether it tells of the game or of the table."""
    own_ending = bool(game_events([entry]))  # A game that ends by its rules says so in its own words.
    happened = (event for event in entry.events if not (own_ending and isinstance(event, Ended)))
    for of_game, events in groupby(happened, lambda event: not isinstance(event, TableEvent)):
        for chunk in chunks(told(presenter, table, replace(entry, events=tuple(events))), _LONGEST_PIECE):
            lines = covered_by_line(chunk).split("\n")
            for first in range(0, len(lines), MOST_LINES):
                yield "\n".join(lines[first : first + MOST_LINES]), of_game


def marked_undone(text: str) -> str:
    mark = tr("(undone)")
    return _LINE_START.sub(lambda start: f"{start[0]}*{mark}* ", text)
