"""A lead can draft narration before posting it. The drafts in the log follow the passage that it became."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.engine.engine import Engine
from bot.engine.formats import log_row, read_entry
from bot.engine.table import Table
from bot.engine.visibility import redrafted
from bot.store.queries.tables import LogRow


async def reword_drafts(engine: Engine, table: Table[Any], texts: Mapping[str, str], before: int) -> None:
    """`texts` has what each becomes, in the moves before that version."""
    if texts and table.rules.draft_kind:
        async for rows in engine.store.batches(table.id, 0, before):
            if pairs := await asyncio.to_thread(_reworded, table, rows, texts):
                await engine.store.replace_entries(table.id, pairs)
        engine.database.vacuum_soon()


def replacing(texts: Mapping[str, str]) -> Callable[[str], str]:
    return lambda draft: texts.get(draft, draft)


def _reworded(
    table: Table[Any], rows: Sequence[LogRow], texts: Mapping[str, str]
) -> list[tuple[LogRow, LogRow | None]]:
    rules, pairs = table.rules, list[tuple[LogRow, LogRow | None]]()
    for row in rows:
        if rules.draft_kind.encode() in row.body and (entry := read_entry(rules, row)):
            events = redrafted(rules, entry, replacing(texts))
            if events != entry.events:
                pairs.append((row, log_row(table, replace(entry, events=events))))
    return pairs
