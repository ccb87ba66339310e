"""Gathering a long channel and telling it, while other tables play."""

import asyncio
import time
from random import Random
from typing import Any

from benchmarks import load, seeding
from benchmarks.stage import Exchange, Stage, stage

MESSAGES = 10_000
OTHER_GAMES, MOVES_A_SECOND = 200, 25
_PAGE_SECONDS = 0.1
"""Discord's time for a page of history. It makes the gather last long enough to overlap many moves."""
_LINE = "the ferry is late again and *she* has brought warm bread down to the quay in her coat"


async def story() -> None:
    async with stage() as on:
        others = await seeding.club(on, OTHER_GAMES)
        narrator = await _long_adventure(on)
        print(f"Other tables, by themselves: {await load.drive(on, others, MOVES_A_SECOND, seconds=10)}")
        on.delay(lambda: _PAGE_SECONDS, _history_of(narrator))
        for what, command, options in (
            ("A first gather", "table story", {"keep": True}),
            ("The book", "table keepsake", {}),
            ("A recap", "table recap", {}),
        ):
            on.requests.clear()
            measuring = asyncio.create_task(_measure(on, narrator, narrator.slash(command, **options)))
            run = await load.drive(on, others, MOVES_A_SECOND, seconds=3 if what == "A recap" else 15)
            print(f"{what} of {MESSAGES:,} messages: {await measuring}\n  Other tables meanwhile: {run}")
        assert f"Passages: {MESSAGES:,}." in await narrator.slash("table story")
    print("  (targets: about 100 requests, and 5 for a recap; under 100 MB; other tables' p99 under 250 ms)")


async def _long_adventure(on: Stage) -> Any:
    """Its Narrator has written paragraphs of about 500 characters, and has yet to say yes."""
    narrator, chance = on.player("Ada", on.channel()), Random(1)
    await narrator.slash("adventure start")
    await (await narrator.slash("character create")).fill(name="Goblin", action="6", approach="8")
    await narrator.slash("act", type="force", character="Goblin")
    usual, on.keep_messages = on.keep_messages, None
    for _ in range(MESSAGES):
        narrator.say(" ".join(chance.choices(_LINE.split(), k=100)))
        await asyncio.sleep(0)
    # A channel that is over the limit loses one old message for each new one, and these would go first.
    on.keep_messages = usual and 2 * MESSAGES
    return narrator


def _history_of(player: Any) -> str:
    return f"GET /channels/{player.channel.id}/messages"


async def _measure(on: Stage, player: Any, exchange: Exchange) -> str:
    began, before = time.perf_counter(), on.megabytes()
    peak, updates = before, set[str]()
    while not exchange.messages or any(m.loading or "⏳" in m.content for m in exchange.messages[:1]):
        updates |= {message.content for message in exchange.messages if "⏳" in message.content}
        peak = max(peak, on.megabytes())
        await asyncio.sleep(0.02)
    return (
        f"{len(on.sent(_history_of(player)))} requests, {time.perf_counter() - began:.1f} s, "
        f"{len(updates)} progress updates, {peak - before:.0f} MB more at the peak"
    )
