"""The print edition of a long story, and of one ten times as long, while other tables play."""

import asyncio
import re
import time
from random import Random
from typing import Any

from benchmarks import seeding
from benchmarks.heavy import OTHER_GAMES, play
from benchmarks.stage import Stage, milliseconds, percentile, stage

POSTS = 840
"""They fill a little over 300 pages."""
_POSTS_A_SCENE = 42
_MOST_SECONDS = 900
_WORDS = (
    "The ferry was late again, and Isobel held the jar against her coat as though the harbour might want it "
    "back. Somewhere beyond the breakwater a bell was ringing, unhurried, for nobody in particular. He "
    "considered her question with the *extraordinary* seriousness that he brought to everything before "
    'sunrise. "You came," he said, and she didn\'t answer.'
)
_PAGE = re.compile(rb"/Type\s*/Page\b")


async def printing() -> None:
    for posts, targets in ((POSTS, "10 s and 350 MB"), (10 * POSTS, "volumes, in 350 MB")):
        async with stage() as on:
            others = await seeding.club(on, OTHER_GAMES)
            narrator = await _written_adventure(on, posts)
            measuring = asyncio.create_task(_measure(on, narrator))
            times = [milliseconds(each) for each in await play(others, measuring.done)]
            print(f"The print edition of {posts:,} posts: {await measuring} (target {targets})")
            print(
                f"  Other tables meanwhile, {len(times):,} interactions: "
                f"p99 {percentile(times, 0.99):.0f} ms (target 250)"
            )


async def _written_adventure(on: Stage, posts: int) -> Any:
    """No two paragraphs are alike, since Typst would set them only once. The bot has read them all."""
    narrator, chance, words = on.player("Ada", on.channel()), Random(1), _WORDS.split()
    await narrator.slash("adventure start")
    await (await narrator.slash("character create")).fill(name="Goblin", action="6", approach="8")
    on.keep_messages = 2 * posts
    for post in range(posts):
        if post % _POSTS_A_SCENE == 0:
            await narrator.slash("adventure scene", title=f"Night {post // _POSTS_A_SCENE + 1}")
        narrator.say("\n".join(" ".join(chance.choices(words, k=chance.randint(5, 95))) for _ in range(2)))
        await asyncio.sleep(0)
    await narrator.slash("table story", keep=True)
    assert f"Passages: {posts:,}." in await narrator.slash("table story")
    return narrator


async def _measure(on: Stage, narrator: Any) -> str:
    """From the command until the last volume has arrived."""
    began, peak = time.perf_counter(), 0.0
    exchange = narrator.slash("table keepsake", edition="print")
    async with asyncio.timeout(_MOST_SECONDS):
        while not any(each.files and "on its way" not in each.text for each in exchange.messages):
            peak = max(peak, on.child_megabytes())
            await asyncio.sleep(0.02)
    seconds = time.perf_counter() - began
    pages = [len(_PAGE.findall(file)) for each in exchange.messages for file in each.files.values()]
    return (
        f"{sum(pages):,} pages ({' + '.join(map(str, pages))}) in {seconds:.1f} s, "
        f"and {peak:.0f} MB in the child"
    )
