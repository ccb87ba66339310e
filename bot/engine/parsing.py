"""Parsing a batch of stored rows without holding up other tables."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.store.queries.story.passages import PassageRow
from bot.store.queries.tables import LogRow

Row = TypeVar("Row", LogRow, PassageRow)
T = TypeVar("T")

_MOST_BYTES_INLINE = 2**16
"""This much parses in a few milliseconds. More goes to a thread."""


async def parsed(rows: Sequence[Row], parse: Callable[[Row], T]) -> list[T]:
    if sum(len(row.body) for row in rows) > _MOST_BYTES_INLINE:
        return await asyncio.to_thread(list, map(parse, rows))
    return list(map(parse, rows))
