"""What one user can ask for, within the rate limit, that costs the bot the most."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from PIL import Image

from benchmarks.campaign import Campaign
from benchmarks.stage import Stage
from testkit.exports import numbered_up_to, swelling_to
from testkit.pictures import huge_webp, saved

_BOOK_SECONDS, _BOOKS_A_SECOND = 75, 3
_UNCLOSED_POSTS = 300


class Nuisances:
    """Each is in a server of its own, and gives a line that says what came of it."""

    def __init__(self, on: Stage, game: Campaign) -> None:
        self._on, self._game = on, game
        self._swelling, self._webp = swelling_to(223), huge_webp()
        self._photo = saved(Image.linear_gradient("L").resize((8000, 6000)).convert("RGB"), "JPEG")

    async def all_at_once(self) -> list[str]:
        each = (self._books, self._far_numbered, self._unclosed_asides, self._imports, self._portraits)
        return await asyncio.gather(*(nuisance() for nuisance in each))

    async def _books(self) -> str:
        reader, asked = self._game.party[0], []
        for _ in range(_BOOK_SECONDS * _BOOKS_A_SECOND):
            asked.append(reader.slash("table keepsake"))
            await asyncio.sleep(1 / _BOOKS_A_SECOND)
        await _until(lambda: "Open the page" in asked[-1])
        refused = sum("too busy" in each or "large jobs waiting" in each for each in asked)
        return f"{len(asked)} requests for the long book: {refused} refused, and the last has its book"

    async def _far_numbered(self) -> str:
        ada = self._newcomer()
        await _outcome(ada.slash("table import", file=("game.json", numbered_up_to(100_000_000))))
        await ada.press("Narrator").answered()
        said = await _outcome(ada.slash("say", text="The salt road goes on."))
        assert "salt road" in said.public, said
        return f"/say after importing move 100,000,000: {1000 * said.latency:.0f} ms"

    async def _unclosed_asides(self) -> str:
        ada = await self._narrator()
        await _outcome(ada.slash("act", type="force", character="Goblin"))
        self._on.keep_messages = None
        for _ in range(_UNCLOSED_POSTS):
            ada.say("Rain. " + "(ooc:" * 798)
        began = time.perf_counter()
        status = await _outcome(ada.slash("table story", keep=True))
        assert f"Passages: {_UNCLOSED_POSTS}." in status, status
        return f"Reading {_UNCLOSED_POSTS} posts of unclosed asides: {time.perf_counter() - began:.1f} s"

    async def _imports(self) -> str:
        ada, before, refused = self._newcomer(), self._on.database_bytes(), 0
        for _ in range(3):
            importing = ada.at(self._on.guild().channel()).slash(
                "table import", file=("game.gz", self._swelling)
            )
            refused += "in 24 hours" in await _outcome(importing)
        grown = (self._on.database_bytes() - before) / 2**20
        return (
            f"Three imports of {len(self._swelling) // 1024} KiB: {refused} refused, {grown:.0f} MiB stored"
        )

    async def _portraits(self) -> str:
        files = [("huge.webp", self._webp)] * 4 + [("photo.jpg", self._photo)]
        people = [await self._narrator() for _ in files]
        asked = [
            p.slash("character portrait", image=f, character="Goblin")
            for p, f in zip(people, files, strict=True)
        ]
        refused = sum(["megapixels" in await _outcome(each) for each in asked])
        assert asked[-1].messages[-1].files, asked[-1]
        return f"Four WebP portraits of 25 megapixels and a JPEG of 48: {refused} refused"

    def _newcomer(self) -> Any:
        return self._on.player("Ada", self._on.guild().channel())

    async def _narrator(self) -> Any:
        ada = self._newcomer()
        await _outcome(ada.slash("adventure start"))
        await (form := ada.slash("character create")).answered()
        await _outcome(form.fill(name="Goblin", action="6", approach="8"))
        return ada


async def _outcome(exchange: Any) -> Any:
    """Waits for this one alone, since the bot is never idle here."""
    await _until(
        lambda: exchange.messages and not any(m.loading or "⏳" in m.content for m in exchange.messages)
    )
    await asyncio.sleep(0.5)
    return exchange


async def _until(condition: Callable[[], object]) -> None:
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.05)
