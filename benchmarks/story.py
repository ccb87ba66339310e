"""Gathering a long channel and telling it, while other tables play."""

import asyncio
import time
from random import Random
from typing import Any

from benchmarks import load, seeding
from benchmarks.stage import Exchange, Stage, stage
from bot.cogs.story.gathering.keeping_up import KeepingUp

MESSAGES = 10_000
OTHER_GAMES, MOVES_A_SECOND = 200, 25
_PAGE_SECONDS = 0.1
"""Discord's time for a page of history, apart from its rate limit."""
_WRITING_SECONDS, _POST_EVERY = 600, 5
_LINE = "the ferry is late again and *she* has brought warm bread down to the quay in her coat"


async def story() -> None:
    async with stage() as on:
        others = await seeding.club(on, OTHER_GAMES)
        narrator = await _long_adventure(on)
        print(f"Other tables, by themselves: {await load.drive(on, others, MOVES_A_SECOND, seconds=10)}")
        elsewhere = on.player("Ben", on.guild().channel())
        await elsewhere.slash("adventure start")
        await _book_seconds(elsewhere)  # The first of all loads the fonts.
        print(f"Another server's book, by itself: {await _book_seconds(elsewhere):.2f} s")
        on.history_limit.at_real_speed()
        on.delay(lambda: _PAGE_SECONDS, _history_of(narrator))
        for what, command, options, seconds in (
            ("A first reading", "table story", {"keep": True}, 100),
            ("The first book", "table keepsake", {}, 10),
            ("A second book", "table keepsake", {}, 10),
            ("A recap", "table recap", {}, 3),
        ):
            measuring = asyncio.create_task(_measure(on, narrator, narrator.slash(command, **options)))
            driving = asyncio.create_task(load.drive(on, others, MOVES_A_SECOND, seconds))
            if options:
                await asyncio.sleep(5)
                print(f"Another server's book, during it: {await _book_seconds(elsewhere):.2f} s")
            run = await driving
            print(f"{what} of {MESSAGES:,} messages: {await measuring}\n  Other tables meanwhile: {run}")
        assert f"Passages: {MESSAGES:,}." in await narrator.slash("table story")
        print(
            "  (targets: 5 requests and 10 s for a second book; under 100 MB; other tables' p99 under 250 ms)"
        )
        print(f"Keeping up: {await _keeping_up(on, narrator)}")


async def _book_seconds(player: Any) -> float:
    began, exchange = time.perf_counter(), player.slash("table keepsake")
    await player.standin.until(lambda: any(message.files for message in exchange.messages))
    return time.perf_counter() - began


async def _keeping_up(on: Stage, narrator: Any) -> str:
    await asyncio.sleep(KeepingUp.seconds + 60)  # The other tables' last chat is read meanwhile.
    on.requests.clear()
    for _ in range(_WRITING_SECONDS // _POST_EVERY):
        narrator.say(_LINE)
        await asyncio.sleep(_POST_EVERY)
    here = len(on.sent(_history_of(narrator)))
    return (
        f"{here} requests for history in {_WRITING_SECONDS} s at a table with a post every {_POST_EVERY} s, "
        f"and {len(on.requests) - here} others in all, with {OTHER_GAMES} quiet tables"
    )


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
    peak, updates, asked = before, set[str](), on.history_limit.taken[player.channel.id]
    while not exchange.messages or any(m.loading or "⏳" in m.content for m in exchange.messages[:1]):
        updates |= {message.content for message in exchange.messages if "⏳" in message.content}
        peak = max(peak, on.megabytes())
        await asyncio.sleep(0.02)
    return (
        f"{on.history_limit.taken[player.channel.id] - asked} requests, {time.perf_counter() - began:.1f} s, "
        f"{len(updates)} progress updates, {peak - before:.0f} MB more at the peak"
    )
